import { integerIn, numberIn } from '@ojas/core';
import * as z from 'zod';

/** How many of an agent's latest calls, and of its latest texts, are compared. */
export const WINDOW = 48;
/** How many of the latest calls a failure streak is counted over. */
export const STREAK_WINDOW = 8;

/** The counts that draw a nudge, a denial and a stop. `null` switches a rung off. */
export interface Ladder {
  nudge: number | null;
  deny?: number | null;
  stop: number | null;
}

function ladder(defaults: Ladder, max: number): z.ZodPrefault<z.ZodType<Ladder, Partial<Ladder>>> {
  const rung = (count: number | null): z.ZodDefault<z.ZodNullable<z.ZodNumber>> =>
    integerIn(2, max).nullable().default(count);
  const { nudge, deny, stop } = defaults;
  const rungs = { nudge: rung(nudge), stop: rung(stop) };
  return z.strictObject(deny === undefined ? rungs : { ...rungs, deny: rung(deny) }).prefault({});
}

export const loopPolicySchema = z.strictObject({
  /** The same call failing in the same way, back to back. */
  repeatedFailure: ladder({ nudge: 2, deny: 3, stop: 4 }, WINDOW),
  /** The same call and result, with nothing new in between. */
  noProgress: ladder({ nudge: 3, deny: 5, stop: 6 }, WINDOW),
  /** Laps of two or more calls with the same results. */
  cycle: ladder({ nudge: 2, deny: 3, stop: 4 }, WINDOW / 2),
  /** Failures among the last eight calls, whatever they were. */
  failureStreak: ladder({ nudge: 6, stop: 7 }, STREAK_WINDOW),
  /** The model saying the same thing, with no tool call in between. */
  repeatedText: ladder({ nudge: 3, stop: 4 }, WINDOW),
  polling: z
    .strictObject({
      /** Tools that are meant to be asked again. A result that says "pending" marks one too. */
      tools: z.array(z.string()).default([]),
      maxWaitMs: numberIn(1).default(30 * 60_000),
      /** Generous, since each check makes the model read its whole context again. */
      maxTokens: numberIn(1).default(3_000_000),
      maxCostUsd: numberIn(0.0001).default(10),
      maxCalls: integerIn(2).default(100),
    })
    .prefault({}),
  /** After a pause this long, a repeat is a fresh attempt, such as a scheduled job's next turn. */
  forgetAfterMs: numberIn(1).default(30 * 60_000),
});

export type LoopSettings = z.output<typeof loopPolicySchema>;
