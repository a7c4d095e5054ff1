import type { TaskOutcome } from '@ojas/chikitsa';
import {
  type AgentAdapter,
  type AgentResult,
  type AgentTrace,
  type Clock,
  errorMessage,
  OjasError,
  type TokenEstimator,
} from '@ojas/core';
import type { BuiltContext, FeedOptions } from '../context/context-pipeline.js';
import type { StepDecision } from './step-decision.js';

export interface TaskOptions extends FeedOptions {
  runId?: string;
  signal?: AbortSignal;
}

export interface TaskResult extends AgentResult {
  success: boolean;
  /** What the agent was given, and what was kept from it. */
  context: BuiltContext;
  decision: StepDecision;
}

export interface TaskRecorder {
  clock: Clock;
  estimateTokens: TokenEstimator;
  recordTrace(trace: AgentTrace): StepDecision;
  recordOutcome(outcome: TaskOutcome): void;
}

/** A count that is no count is estimated instead: it must neither slip past a budget nor cost the host its result. */
function trustedCount(tokens: unknown): number | undefined {
  return typeof tokens === 'number' && tokens >= 0 && tokens <= Number.MAX_SAFE_INTEGER ? tokens : undefined;
}

/** Calls the agent once, and records what it read and what came of it. Its own error is thrown as it is. */
export async function runTask(
  agent: AgentAdapter,
  task: string,
  context: BuiltContext,
  { agentId, runId, signal }: TaskOptions,
  recorder: TaskRecorder,
): Promise<TaskResult> {
  const recordPrompt = (action: string, output: string): void => {
    recorder.recordTrace({ kind: 'prompt', action, output, success: true, tokensUsed: 0, agentId, runId });
  };
  if (context.items.length > 0)
    recordPrompt('system', context.items.map((item) => item.content).join('\n\n'));
  recordPrompt('user', task);

  const startMs = recorder.clock();
  const recordAnswer = (output: unknown, success: boolean, tokensUsed?: number): StepDecision => {
    const durationMs = recorder.clock() - startMs;
    recorder.recordOutcome({ task, success, durationMs, agentId });
    return recorder.recordTrace({
      kind: 'model',
      action: 'assistant',
      output,
      success,
      tokensUsed,
      inputTokens: tokensUsed === undefined ? context.tokens + recorder.estimateTokens(task) : undefined,
      durationMs,
      agentId,
      runId,
    });
  };

  let result: AgentResult;
  try {
    result = await agent.process(task, context.items, signal);
    if (typeof result !== 'object' || result === null) {
      throw new OjasError(
        'INVALID_INPUT',
        "The agent's process() must resolve to { output, success?, tokensUsed? }.",
      );
    }
  } catch (error) {
    recordAnswer(errorMessage(error), false);
    throw error;
  }
  const success = result.success !== false;
  const decision = recordAnswer(result.output, success, trustedCount(result.tokensUsed));
  return { ...result, success, context, decision };
}
