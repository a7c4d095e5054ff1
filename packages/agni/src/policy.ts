import { integerIn, numberIn } from '@ojas/core';
import * as z from 'zod';
import { priceSchema } from './pricing/price.js';

const budgetSchema = z.strictObject({
  tokens: numberIn(0).optional(),
  costUsd: numberIn(0).optional(),
  /** Time on the clock since the first step began. */
  elapsedMs: numberIn(0).optional(),
  /** The sum of the steps' durations, which leaves out idle time. */
  busyMs: numberIn(0).optional(),
});

export const agniPolicySchema = z.strictObject({
  budgets: z
    .strictObject({
      run: budgetSchema.optional(),
      agent: budgetSchema.optional(),
      session: budgetSchema.optional(),
    })
    .default({}),
  /** The share of a budget at which to warn. */
  warnAt: numberIn(0, 1).default(0.8),
  prices: z.record(z.string(), priceSchema).default({}),
  /** Prices the traces that name no model. */
  defaultModel: z.string().optional(),
  /** What a money budget does about tokens that have no price. */
  onUnknownCost: z.enum(['warn', 'stop']).default('warn'),
  /** How many agents, and how many runs, have an account. The least recently active is forgotten. */
  maxAccounts: integerIn(1, 1_000_000).default(2000),
});

export type Budget = z.input<typeof budgetSchema>;
export type AgniPolicy = z.input<typeof agniPolicySchema>;
export type AgniSettings = z.output<typeof agniPolicySchema>;
