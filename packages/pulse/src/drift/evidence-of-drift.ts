import { clamp } from '@ojas/core';

/** What is usual: a running mean and variance, which forget over about `MEMORY` observations. */
export interface Baseline {
  count: number;
  mean: number;
  variance: number;
}

/** The last few observations of one metric, over all of an agent's actions. */
export interface Lately {
  /** A quick average of the scores above the baseline. */
  score: number;
  /** Spikes or failures in a row. */
  inARow: number;
}

const MEMORY = 400;
/** Nothing is judged until the baseline has this many observations. */
const WARM_UP = 20;

/** Up to this many bad traces in a row are probably one passing burst, and earn little. */
const BURST_LENGTH = 5;

// A level earns at most CLIP - SLACK = 0.9 a trace, so however wild the values, an alarm takes 8 traces.
const CLIP = 1.5;
const SLACK = 0.6;
export const LEVEL_THRESHOLD = 7;
/** In log units, about 10%: a perfectly steady series must not make any wobble look like a change. */
const MIN_SPREAD = 0.1;
/** A score this far above the recent ones is a spike. Drift creeps up on the recent scores, and bursts leap. */
const SPIKE = 2.5;
const EVIDENCE_OF_SPIKE = 0.3;
const RECENT_PACE = 0.3;

/** The test is tuned to this rise in the odds of failure. */
const WORSE_ODDS = 8;
const MIN_FAILURE_RATE = 0.04;
/** The most that the second, third, fourth and fifth failure in a row can earn. */
const EVIDENCE_IN_BURST = [1.2, 0.7, 0.3, 0.2];
export const FAILURE_THRESHOLD = 11;

export function newBaseline(): Baseline {
  return { count: 0, mean: 0, variance: 0 };
}

/** `pace` is the share of one observation that this one counts for. */
function learn(baseline: Baseline, value: number, pace: number): void {
  baseline.count = Math.min(MEMORY, baseline.count + pace);
  const rate = pace / baseline.count;
  const gap = value - baseline.mean;
  baseline.mean += rate * gap;
  baseline.variance = (1 - rate) * (baseline.variance + rate * gap * gap);
}

/** How far a duration or a token count is above the usual, on a log scale, in clipped standard deviations. */
export function levelEvidence(
  baseline: Baseline,
  lately: Lately,
  amount: number,
  pace: number,
): number | undefined {
  const value = Math.log1p(amount);
  if (baseline.count < WARM_UP) {
    learn(baseline, value, 1);
    return undefined;
  }
  // A young baseline is unsure of itself, so its spread is widened.
  const spread = Math.max(MIN_SPREAD, Math.sqrt(baseline.variance * (1 + 10 / baseline.count)));
  const score = (value - baseline.mean) / spread;
  lately.inARow = score - lately.score > SPIKE ? lately.inARow + 1 : 0;
  if (lately.inARow > 0 && lately.inARow <= BURST_LENGTH) return EVIDENCE_OF_SPIKE;

  lately.score += RECENT_PACE * (Math.max(0, score) - lately.score);
  learn(baseline, baseline.mean + clamp(score, -SPIKE, SPIKE) * spread, pace);
  return clamp(score, -CLIP, CLIP) - SLACK;
}

/** The log-likelihood ratio of a worse failure rate to the usual one, for a `failed` of 1 or 0. */
export function failureEvidence(
  baseline: Baseline,
  lately: Lately,
  failed: number,
  pace: number,
): number | undefined {
  const { count, mean } = baseline;
  lately.inARow = failed ? lately.inARow + 1 : 0;
  learn(baseline, failed, count < WARM_UP ? 1 : pace);
  if (count < WARM_UP) return undefined;
  const usual = Math.max(MIN_FAILURE_RATE, (mean * count + 1) / (count + 2));
  const worse = (WORSE_ODDS * usual) / (1 + (WORSE_ODDS - 1) * usual);
  if (!failed) return Math.log((1 - worse) / (1 - usual));
  return Math.min(Math.log(worse / usual), EVIDENCE_IN_BURST[lately.inARow - 2] ?? Infinity);
}
