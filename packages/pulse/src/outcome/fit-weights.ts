import { sigmoid, sum } from '@ojas/core';
import { mapFeatures, type RunFeatureName, type RunFeatures } from './run-features.js';

export interface WeightedRun {
  features: RunFeatures;
  success: boolean;
  source: string;
  /** The weights add up to 1. */
  weight: number;
}

export interface Prior {
  /** How hard each weight is pulled to its prior, against a mean log-loss. */
  pull: number;
  /** `spread` is the feature's standard deviation within sources. */
  weightOf(name: RunFeatureName, spread: number): number;
}

/** One coefficient, and the value that it multiplies in each run. */
interface Term {
  values: Float64Array;
  coefficient: number;
  prior: number;
  pull: number;
  floor: number;
}

const MAX_SWEEPS = 300;
const TOLERANCE = 1e-6;
/** Keeps a feature that hardly varies from earning a huge weight on a few runs. */
const MIN_SPREAD = 0.1;
/** Just enough to keep finite the intercept of a source whose runs all ended alike. */
const INTERCEPT_PULL = 1e-4;

/** Each value less the mean of its source. */
function centred(runs: readonly WeightedRun[], name: RunFeatureName): Float64Array {
  const totals = new Map<string, { value: number; count: number }>();
  for (const { source, features } of runs) {
    const { value, count } = totals.get(source) ?? { value: 0, count: 0 };
    totals.set(source, { value: value + features[name], count: count + 1 });
  }
  return Float64Array.from(runs, ({ source, features }) => {
    const { value = 0, count = 1 } = totals.get(source) ?? {};
    return features[name] - value / count;
  });
}

/** Coordinate descent. The logistic loss curves by 1/4 at most, so a step of that size never overshoots. */
function descend(runs: readonly WeightedRun[], terms: readonly Term[]): void {
  const risks = new Float64Array(runs.length);
  for (let sweep = 0, moved = Infinity; sweep < MAX_SWEEPS && moved > TOLERANCE; sweep++) {
    moved = 0;
    for (const term of terms) {
      let slope = term.pull * (term.coefficient - term.prior);
      let curvature = term.pull;
      runs.forEach(({ weight, success }, row) => {
        const value = term.values[row] as number;
        if (value === 0) return;
        slope += weight * value * (sigmoid(risks[row] as number) - Number(!success));
        curvature += (weight * value * value) / 4;
      });
      const step = Math.max(term.floor - term.coefficient, -slope / curvature);
      term.coefficient += step;
      term.values.forEach((value, row) => void (risks[row] = (risks[row] as number) + step * value));
      moved = Math.max(moved, Math.abs(step));
    }
  }
}

/**
 * A logistic regression of failure in which no warning sign may count in a run's favour. Each source has
 * its own intercept, so a feature earns weight only by telling apart runs of the same source.
 */
export function fitWeights(runs: readonly WeightedRun[], prior: Prior): Record<RunFeatureName, number> {
  const features = mapFeatures((name): Term => {
    const values = centred(runs, name);
    const variance = sum(runs.map(({ weight }, row) => weight * (values[row] as number) ** 2));
    const spread = Math.max(MIN_SPREAD, Math.sqrt(variance));
    return {
      values,
      coefficient: 0,
      prior: prior.weightOf(name, spread),
      pull: prior.pull * spread ** 2,
      floor: 0,
    };
  });
  const intercepts = [...new Set(runs.map(({ source }) => source))].map(
    (source): Term => ({
      values: Float64Array.from(runs, (run) => Number(run.source === source)),
      coefficient: 0,
      prior: 0,
      pull: INTERCEPT_PULL,
      floor: -Infinity,
    }),
  );
  descend(runs, [...intercepts, ...Object.values(features)]);
  return mapFeatures((name) => features[name].coefficient);
}
