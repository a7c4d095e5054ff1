import { clamp, integerIn, logit, numberIn, sigmoid, sum } from '@ojas/core';
import * as z from 'zod';
import { FEATURE_NAMES, mapFeatures, type RunFeatureName, type RunFeatures } from './run-features.js';

/** A point on the curve from a run's risk to its chance of success. */
export interface Knot {
  risk: number;
  chance: number;
}

/** Plain JSON, to be saved in a file and given to the `calibrationModel` setting. */
export interface CalibrationModel {
  v: 1;
  /** What it was fitted on, in words. Every prediction quotes it. */
  basis: string;
  runs: number;
  /** A run's risk is the weighted sum of its features. One that is left out weighs nothing. */
  weights: Partial<Record<RunFeatureName, number>>;
  curve: Knot[];
}

const MAX_WEIGHT = 1000;
const MIN_CHANCE = 0.0001;

function falls(curve: Knot[]): boolean {
  return curve.every((knot, index) => {
    const before = curve[index - 1];
    return !before || (knot.risk > before.risk && knot.chance <= before.chance);
  });
}

export const calibrationModelSchema: z.ZodType<CalibrationModel, CalibrationModel> = z.strictObject({
  v: z.literal(1),
  basis: z.string().max(1000),
  runs: integerIn(1),
  weights: z.strictObject(mapFeatures(() => numberIn(0, MAX_WEIGHT).optional())),
  curve: z
    .array(z.strictObject({ risk: z.number(), chance: numberIn(MIN_CHANCE, 1 - MIN_CHANCE) }))
    .min(1, { error: 'must have at least one point' })
    .refine(falls, { error: 'must rise in risk, and never rise in chance' }),
});

export function riskOf(weights: CalibrationModel['weights'], features: RunFeatures): number {
  return sum(FEATURE_NAMES.map((name) => (weights[name] ?? 0) * features[name]));
}

/**
 * Straight lines in log-odds between the knots, because steps would give different runs the same score.
 * Risk is itself in log-odds, so beyond either end it counts one for one.
 */
function chanceAt(curve: readonly Knot[], risk: number): number {
  const next = curve.findIndex((knot) => knot.risk > risk);
  const before = curve[next < 0 ? curve.length - 1 : Math.max(0, next - 1)] as Knot;
  const after = curve[next];
  const slope =
    after && after !== before
      ? (logit(after.chance) - logit(before.chance)) / (after.risk - before.risk)
      : -1;
  return clamp(sigmoid(logit(before.chance) + slope * (risk - before.risk)));
}

/** The chance that a run with these features succeeds. */
export function chanceOfSuccess(model: CalibrationModel, features: RunFeatures): number {
  return chanceAt(model.curve, riskOf(model.weights, features));
}
