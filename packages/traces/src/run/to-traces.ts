import { type AgentTrace, excerpt, parseTimestamp, type TokenUsage, type TraceKind } from '@ojas/core';
import { type MadeCall, pairCalls } from './pair-calls.js';
import { readsAsFailure } from './reads-as-failure.js';
import type { Run, RunMessage, ToolCall } from './run.js';
import { usageByStep } from './run-usage.js';

export interface RunTrace extends AgentTrace {
  kind: TraceKind;
  agentId: string;
  runId: string;
  step: number;
  input?: string;
  output?: string;
  usage?: TokenUsage;
  /** A call with no recorded result. It has no `output`, and `success` is true, as no failure was seen. */
  unanswered?: true;
}

type Step = Omit<RunTrace, 'runId' | 'step'>;

/** The longest name that `recordTrace` accepts. */
const MAX_NAME_CHARS = 512;

function fit(name: string): string {
  return excerpt(name, MAX_NAME_CHARS);
}

function agentOf(message: RunMessage): string {
  return fit(message.name ?? message.role);
}

function elapsedMs(from: string | undefined, to: string | undefined): number | undefined {
  if (from === undefined || to === undefined) return undefined;
  const ms = (parseTimestamp(to) ?? Number.NaN) - (parseTimestamp(from) ?? Number.NaN);
  return ms >= 0 ? ms : undefined;
}

function promptStep(message: RunMessage): Step {
  const { role, content, timestamp } = message;
  return {
    kind: 'prompt',
    agentId: agentOf(message),
    action: role,
    output: content,
    success: true,
    tokensUsed: 0,
    timestamp,
  };
}

function modelStep(message: RunMessage, usage: TokenUsage | undefined): Step {
  return {
    kind: 'model',
    agentId: agentOf(message),
    action: 'assistant',
    input: message.toolCalls?.map((call) => call.name).join(', ') || undefined,
    output: message.content,
    success: message.isError !== true,
    usage,
    model: message.model && fit(message.model),
    timestamp: message.timestamp,
    durationMs: message.durationMs,
  };
}

function toolStep(result: RunMessage, made: MadeCall | undefined, lastAgent: string): Step {
  return {
    kind: 'tool',
    agentId: made ? agentOf(made.caller) : lastAgent,
    action: fit(made?.call.name ?? result.name ?? 'unknown'),
    input: made?.call.arguments,
    output: result.content,
    success: !(result.isError ?? readsAsFailure(result.content)),
    tokensUsed: 0,
    timestamp: result.timestamp,
    durationMs: result.durationMs ?? elapsedMs(made?.caller.timestamp, result.timestamp),
  };
}

function unansweredStep(call: ToolCall, caller: RunMessage): Step {
  return {
    kind: 'tool',
    agentId: agentOf(caller),
    action: fit(call.name),
    input: call.arguments,
    success: true,
    unanswered: true,
    tokensUsed: 0,
    timestamp: caller.timestamp,
  };
}

/** A run as the traces that a live agent would have recorded: one a message, and one an unanswered call. */
export function toTraces(run: Run): RunTrace[] {
  const runId = fit(run.id);
  const pairs = pairCalls(run.messages);
  const answered = new Set(Array.from(pairs.values(), (made) => made.call));
  const usage = usageByStep(run);
  const traces: RunTrace[] = [];
  let lastAgent = 'assistant';

  for (const [step, message] of run.messages.entries()) {
    const add = (trace: Step): void => void traces.push(Object.assign(trace, { runId, step }));
    if (message.role === 'tool') add(toolStep(message, pairs.get(step), lastAgent));
    else if (message.role !== 'assistant') add(promptStep(message));
    else {
      lastAgent = agentOf(message);
      add(modelStep(message, usage[step]));
      for (const call of message.toolCalls ?? []) if (!answered.has(call)) add(unansweredStep(call, message));
    }
  }
  return traces;
}
