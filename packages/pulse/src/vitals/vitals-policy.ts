import { integerIn, numberIn } from '@ojas/core';
import * as z from 'zod';

export const latencyPolicySchema = z.strictObject({
  /** How many of an operation's latest durations are summarised. */
  window: integerIn(5, 1000).default(100),
  minSamples: integerIn(1, 1000).default(5),
  p95LimitMs: numberIn(1).default(60_000),
  /** Limits for single operations, by name. */
  limitsMs: z.record(z.string(), numberIn(1)).default({}),
});

export const fallbackPolicySchema = z.strictObject({
  /** Tools and models that are a second choice. Any name with "fallback" in it is one too. */
  names: z.array(z.string()).default([]),
  /** Of an agent's last 20 steps. */
  maxShare: numberIn(0, 1).default(0.25),
});

export type LatencySettings = z.output<typeof latencyPolicySchema>;
export type FallbackSettings = z.output<typeof fallbackPolicySchema>;
