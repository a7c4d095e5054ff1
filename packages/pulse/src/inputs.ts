import { integerIn, isRecord, numberIn } from '@ojas/core';
import * as z from 'zod';

const MAX_NAME_CHARS = 512;
const name = z.string().max(MAX_NAME_CHARS, { error: `must be at most ${MAX_NAME_CHARS} characters` });
const agentId = name.optional();

export const plannedCallSchema = z.object({
  action: name,
  input: z.unknown().optional(),
  agentId,
  runId: name.optional(),
});
/** A call that an agent is about to make. */
export type PlannedCall = z.input<typeof plannedCallSchema>;

export const runScopeSchema = z.strictObject({ runId: name.optional() });
/** The latest run, unless one is named. */
export type RunScope = z.input<typeof runScopeSchema>;

export const latencySampleSchema = z.strictObject({
  operation: name,
  durationMs: z.custom<number>((value) => typeof value === 'number', { error: 'must be a number' }),
  agentId,
});
export type LatencySample = z.input<typeof latencySampleSchema>;

export const heartbeatSchema = z.strictObject({
  agentId,
  /** The agent has no work in hand. It is not watched until its next heartbeat. */
  idle: z.boolean().optional(),
});
export type Heartbeat = z.input<typeof heartbeatSchema>;

export const contextUseSchema = z.strictObject({
  usedTokens: numberIn(0),
  budgetTokens: numberIn(1),
  agentId,
});
export type ContextUse = z.input<typeof contextUseSchema>;

export const coldMemoryCountSchema = z
  .strictObject({ cold: integerIn(0), total: integerIn(0), agentId })
  .refine(({ cold, total }) => cold <= total, { error: 'must not have more cold memories than its total' });
export type ColdMemoryCount = z.input<typeof coldMemoryCountSchema>;

/** A bare event type would match everything, and a listener that is no function would fail unseen. */
export const filterSchema = z.custom(isRecord, { error: 'must be an object such as { eventType }' });
