import { integerIn, MAX_TIMER_MS, retentionSchema } from '@ojas/core';
import * as z from 'zod';

export const postgresStorePolicySchema = z.strictObject({
  url: z.string().min(1),
  maxConnections: integerIn(1, 1000).default(10),
  /** How long a call keeps trying to reach the server, which lets it outlast a restart. */
  connectTimeoutMs: integerIn(1, MAX_TIMER_MS).default(10_000),
  /** How long a write waits for another's lock. */
  busyTimeoutMs: integerIn(1, MAX_TIMER_MS).default(5000),
  /** How long either side waits for the other, once connected. */
  queryTimeoutMs: integerIn(1, MAX_TIMER_MS).default(60_000),
  ...retentionSchema.shape,
});
export type PostgresStorePolicy = z.input<typeof postgresStorePolicySchema>;
export type PostgresSettings = z.output<typeof postgresStorePolicySchema>;
