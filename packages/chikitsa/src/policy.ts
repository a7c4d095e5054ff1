import { integerIn, MAX_TIMER_MS } from '@ojas/core';
import * as z from 'zod';

export const chikitsaPolicySchema = z.strictObject({
  /** Ends every critical protocol in escalation, even one whose repair was verified. */
  criticalRequiresHuman: z.boolean().default(true),
  /** The deadline for each apply, verification, rollback and notification. */
  stepTimeoutMs: integerIn(1, MAX_TIMER_MS).default(60_000),
  /** The names of sinks that no session is restored from. A repair starts even if they lose its intent. */
  telemetrySinks: z.array(z.string()).default([]),
  /** How many of the newest protocols `getProtocols` keeps. */
  maxProtocols: integerIn(1, 100_000).default(200),
  /** How many repairs are remembered. A protocol older than all of them is escalated and not run. */
  maxRepairs: integerIn(1, 1_000_000).default(5000),
  /** How many of the newest task outcomes the pace and the handoff are drawn from. */
  maxTasks: integerIn(1, 1_000_000).default(1000),
});

export type ChikitsaPolicy = z.input<typeof chikitsaPolicySchema>;
export type ChikitsaSettings = z.output<typeof chikitsaPolicySchema>;
