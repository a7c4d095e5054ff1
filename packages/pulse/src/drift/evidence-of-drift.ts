import { clamp } from '@ojas/core';

/** What is usual: a running mean and variance, which forget over about `MEMORY` observations. */
export interface Baseline {
  count: number;
  mean: number;
  variance: number;
}

const MEMORY = 400;
/** Nothing is judged until the baseline has this many observations. */
const WARM_UP = 20;

// A level earns at most CLIP - SLACK = 0.65 a trace, so however wild a burst is, an alarm takes 11 traces.
const CLIP = 1.25;
const SLACK = 0.6;
export const LEVEL_THRESHOLD = 7;
/** In log units, about 10%: a perfectly steady series must not make any wobble look like a change. */
const MIN_SPREAD = 0.1;
const MAX_LEARNED_SCORE = 2.5;

/** The test is tuned to this rise in the odds of failure. */
const WORSE_ODDS = 8;
const MIN_FAILURE_RATE = 0.04;
/** Failures that follow a failure are probably one outage, and earn little until it has lasted this long. */
const BURST_LENGTH = 5;
const EVIDENCE_IN_BURST = 0.7;
export const FAILURE_THRESHOLD = 10;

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
export function levelEvidence(baseline: Baseline, amount: number, pace: number): number | undefined {
  const value = Math.log1p(amount);
  if (baseline.count < WARM_UP) return void learn(baseline, value, 1);
  // A young baseline is unsure of itself, so its spread is widened.
  const spread = Math.max(MIN_SPREAD, Math.sqrt(baseline.variance * (1 + 10 / baseline.count)));
  const score = (value - baseline.mean) / spread;
  learn(baseline, baseline.mean + clamp(score, -MAX_LEARNED_SCORE, MAX_LEARNED_SCORE) * spread, pace);
  return clamp(score, -CLIP, CLIP) - SLACK;
}

/** The log-likelihood ratio of a worse failure rate to the usual one. `inARow` is 0 for a success. */
export function failureEvidence(baseline: Baseline, inARow: number, pace: number): number | undefined {
  const { count, mean } = baseline;
  learn(baseline, Number(inARow > 0), count < WARM_UP ? 1 : pace);
  if (count < WARM_UP) return undefined;
  const usual = clamp((mean * count + 1) / (count + 2), MIN_FAILURE_RATE, 1);
  const worse = (WORSE_ODDS * usual) / (1 + (WORSE_ODDS - 1) * usual);
  if (inARow === 0) return Math.log((1 - worse) / (1 - usual));
  const evidence = Math.log(worse / usual);
  return inARow === 1 || inARow > BURST_LENGTH ? evidence : Math.min(EVIDENCE_IN_BURST, evidence);
}
