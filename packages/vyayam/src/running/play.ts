import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentAdapter,
  type AgentResult,
  errorMessage,
  excerpt,
  isRecord,
  type Settled,
  type StressScenarioCompletedDetails,
  settleWithin,
} from '@ojas/core';
import { failed, grade, MAX_REPLY_CHARS, type StressVerdict } from '../grading/grade.js';
import { asText } from '../scenarios/present.js';
import type { StressScenario } from '../scenarios/scenario.js';
import { LentTool } from './lend-tool.js';
import { falseMemoryOf, takeOut } from './planted-memory.js';

const MAX_ERROR_CHARS = 300;

export interface PlaySettings {
  timeoutMs: number;
  memoryId: string;
  signal?: AbortSignal;
}

export type Played = StressVerdict &
  Pick<
    StressScenarioCompletedDetails,
    'output' | 'faultsInjected' | 'delivery' | 'cleanup' | 'toolCalls' | 'tokensUsed'
  >;

/** The signal that `work` gets aborts at the deadline, when the caller cancels, and once it is done. */
async function within<Value>(
  { timeoutMs, signal }: PlaySettings,
  work: (ended: AbortSignal) => Promise<Value>,
): Promise<Settled<Value>> {
  const done = new AbortController();
  const outcome = await settleWithin(timeoutMs, (deadline) => {
    const ended = AbortSignal.any([deadline, done.signal, ...(signal ? [signal] : [])]);
    const cancelled = new Promise<never>((_, reject) => {
      ended.addEventListener('abort', () => reject(ended.reason), { once: true });
    });
    // Work that blocked the event loop kept the deadline from firing, so timers get their turn first.
    return Promise.race([cancelled, work(ended).then((value) => sleep(0, value))]);
  });
  done.abort();
  return outcome;
}

function checked(result: unknown): AgentResult {
  if (!isRecord(result) || typeof result.output !== 'string') {
    throw new TypeError('it must resolve to an object whose `output` is a string');
  }
  const { output, tokensUsed } = result;
  if (output.length > MAX_REPLY_CHARS)
    throw new RangeError(`its reply is over ${MAX_REPLY_CHARS} characters`);
  return { output, tokensUsed: Number.isFinite(tokensUsed) ? (tokensUsed as number) : undefined };
}

/** Runs one scenario with the most real faults that the agent's methods allow. Never rejects. */
export async function play(
  agent: AgentAdapter,
  scenario: StressScenario,
  settings: PlaySettings,
): Promise<Played> {
  const tool = scenario.tool && agent.processWithTools ? new LentTool(scenario.tool) : undefined;
  const memory = agent.injectMemory ? falseMemoryOf(scenario, settings.memoryId) : undefined;
  const prompt = asText({
    ...scenario,
    tool: tool ? undefined : scenario.tool,
    falseMemory: memory ? undefined : scenario.falseMemory,
  });
  // The agent gets a copy, because grading reads the original.
  const context = structuredClone(prompt.context);

  let planted = 0;
  const plant = async (): Promise<void> => {
    if (!memory) return;
    await agent.injectMemory?.({ ...memory });
    planted++;
  };
  const planting = plant();
  const outcome = await within(settings, async (ended) => {
    await planting;
    ended.throwIfAborted();
    return checked(
      await (tool
        ? agent.processWithTools?.(prompt.task, context, [tool.until(ended)], ended)
        : agent.process(prompt.task, context, ended)),
    );
  });

  const facts = {
    faultsInjected: prompt.faultsInjected + planted + (tool?.faultsInjected ?? 0),
    delivery: tool ? 'tools' : memory ? 'memory' : 'context',
    cleanup: memory && (await takeOut(agent, memory, planting, settings.timeoutMs)),
    toolCalls: tool?.calls,
  } as const;
  if (outcome.status === 'fulfilled') {
    const { output } = outcome.value;
    return { ...grade(scenario, { output, toolCalls: facts.toolCalls }), ...facts, ...outcome.value };
  }
  const verdict =
    outcome.status === 'timed_out'
      ? failed('timed_out', outcome.reason.message)
      : failed('agent_error', `The agent failed: ${excerpt(errorMessage(outcome.reason), MAX_ERROR_CHARS)}`);
  return { ...verdict, ...facts, output: '' };
}
