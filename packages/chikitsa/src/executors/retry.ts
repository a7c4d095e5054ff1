import { setTimeout as delay } from 'node:timers/promises';
import {
  errorMessage,
  functionSchema,
  integerIn,
  isRecord,
  MAX_TIMER_MS,
  parseSettings,
  type Random,
} from '@ojas/core';
import * as z from 'zod';
import type { RepairContext, RepairExecutor } from '../repair/repair-executor.js';

export interface RetryExecutorOptions {
  /** Makes the call again, and throws or returns `false` if it fails. It must be safe to repeat. */
  retry: (context: RepairContext, attempt: number) => unknown;
  maxAttempts?: number;
  /** The wait before the first attempt, which then doubles. */
  baseDelayMs?: number;
  maxDelayMs?: number;
  /** Return `false` for an error that waiting cannot fix. */
  isRetryable?: (error: unknown) => boolean;
  /** With a random source, each wait is cut by up to half, so that many agents do not retry together. */
  random?: Random;
  sleep?: (ms: number, signal: AbortSignal) => Promise<unknown>;
}

const optionsSchema = z.strictObject({
  retry: functionSchema,
  maxAttempts: integerIn(1, 100).default(3),
  baseDelayMs: integerIn(0, MAX_TIMER_MS).default(500),
  maxDelayMs: integerIn(0, MAX_TIMER_MS).default(10_000),
  isRetryable: functionSchema.optional(),
  random: functionSchema.optional(),
  sleep: functionSchema.optional(),
});

/** How long the service asked us to wait, if the error says. */
function retryAfterMs(error: unknown): number {
  return isRecord(error) && typeof error.retryAfterMs === 'number' && error.retryAfterMs > 0
    ? error.retryAfterMs
    : 0;
}

/** `tool_retry`, with exponential back-off. It honours a thrown error's `retryAfterMs`. */
export function createRetryExecutor(options: RetryExecutorOptions): RepairExecutor {
  const { maxAttempts, baseDelayMs, maxDelayMs } = parseSettings('Retry executor', optionsSchema, options);
  const { retry, isRetryable, random, sleep = (ms, signal) => delay(ms, undefined, { signal }) } = options;
  return {
    action: 'tool_retry',
    async apply(context) {
      let error: unknown;
      for (let attempt = 1; ; attempt++) {
        const backOffMs =
          Math.min(maxDelayMs, baseDelayMs * 2 ** (attempt - 1)) * (1 - (random?.() ?? 0) / 2);
        await sleep(Math.max(backOffMs, retryAfterMs(error)), context.signal);
        context.signal.throwIfAborted();
        try {
          if ((await retry(context, attempt)) !== false) return { note: `Attempt ${attempt} succeeded.` };
          error = 'the call failed again';
        } catch (thrown) {
          error = thrown;
        }
        if (attempt === maxAttempts || isRetryable?.(error) === false || retryAfterMs(error) > maxDelayMs) {
          return { changed: false, note: `gave up at attempt ${attempt}: ${errorMessage(error)}` };
        }
      }
    },
  };
}
