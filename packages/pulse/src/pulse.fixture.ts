import { type AgentTrace, EventLog, manualClock, sequentialIds } from '@ojas/core';
import type { LoopDecision } from './loops/loop-decision.js';
import { Pulse } from './pulse.js';
import type { PulsePolicy } from './pulse-policy.js';

export function setUp(policy?: PulsePolicy, log = new EventLog()) {
  const clock = manualClock(1_000_000);
  const pulse = new Pulse(policy, { log, clock, ids: sequentialIds() });
  const decide = (...traces: AgentTrace[]): LoopDecision[] => traces.map((trace) => pulse.recordTrace(trace));
  const record = (...traces: AgentTrace[]) => decide(...traces).map(({ action }) => action);
  return { pulse, log, clock, decide, record };
}

export const ok = (
  action: string,
  input: unknown,
  output: unknown,
  rest: Partial<AgentTrace> = {},
): AgentTrace => ({ action, input, output, success: true, ...rest });
export const failed = (
  action: string,
  input: unknown,
  output: unknown,
  rest: Partial<AgentTrace> = {},
): AgentTrace => ({ action, input, output, success: false, ...rest });
export const reply = (output: string, rest: Partial<AgentTrace> = {}): AgentTrace => ({
  kind: 'model',
  action: 'assistant',
  output,
  success: true,
  ...rest,
});
export const prompt = (output: string, rest: Partial<AgentTrace> = {}): AgentTrace => ({
  kind: 'prompt',
  agentId: 'user',
  action: 'user',
  output,
  success: true,
  ...rest,
});

export function times(count: number, make: (index: number) => AgentTrace | AgentTrace[]): AgentTrace[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

/** Calls that all differ and all succeed. */
export const work = (count: number, rest: Partial<AgentTrace> = {}): AgentTrace[] =>
  times(count, (index) => ok('read', `page ${index}`, `text ${index}`, rest));
