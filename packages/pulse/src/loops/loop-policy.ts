import { integerIn, numberIn } from '@ojas/core';
import * as z from 'zod';

/** How many repeats draw a nudge, a denial and a stop. */
export interface Ladder {
  nudge: number;
  deny: number;
  stop: number;
}

function ladder({ nudge, deny, stop }: Ladder): z.ZodPrefault<z.ZodType<Ladder, Partial<Ladder>>> {
  return z
    .strictObject({
      nudge: integerIn(2).default(nudge),
      deny: integerIn(2).default(deny),
      stop: integerIn(2).default(stop),
    })
    .prefault({});
}

export const loopPolicySchema = z.strictObject({
  /** The same call failing in the same way. */
  repeatedFailure: ladder({ nudge: 2, deny: 3, stop: 4 }),
  /** Failures in a row, whatever the calls. */
  failingTool: ladder({ nudge: 2, deny: 8, stop: 8 }),
  /** The same call succeeding with the same result. */
  noProgress: ladder({ nudge: 3, deny: 5, stop: 6 }),
  /** Laps of two or more calls with the same results. */
  cycle: ladder({ nudge: 3, deny: 4, stop: 4 }),
  /** The model saying the same thing. There is no call to deny, so that rung is a nudge. */
  repeatedText: ladder({ nudge: 3, deny: 4, stop: 4 }),
  polling: z
    .strictObject({
      /** Tools that are meant to be asked again. A result that says "pending" marks one too. */
      tools: z.array(z.string()).default([]),
      maxWaitMs: numberIn(1).default(30 * 60_000),
      maxTokens: numberIn(1).default(100_000),
      maxCalls: integerIn(2).default(200),
    })
    .prefault({}),
});

export type LoopSettings = z.output<typeof loopPolicySchema>;
