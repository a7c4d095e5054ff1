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
/**
 * How hard the sources' intercepts are pulled together. At 0 the weights would rank runs within a source
 * a little better, but the chance would be far off for any kind of work that is simply longer.
 */
const SOURCE_PULL = 0.02;
/** Just enough to keep the shared intercept finite. */
const INTERCEPT_PULL = 1e-6;

function weightedMean(runs: readonly WeightedRun[], valueOf: (run: WeightedRun) => number): number {
  return sum(runs.map((run) => run.weight * valueOf(run))) / sum(runs.map(({ weight }) => weight));
}

function spreadWithin(sources: readonly WeightedRun[][], name: RunFeatureName): number {
  const variances = sources.map((runs) => {
    const mean = weightedMean(runs, ({ features }) => features[name]);
    return sum(runs.map(({ weight, features }) => weight * (features[name] - mean) ** 2));
  });
  return Math.max(MIN_SPREAD, Math.sqrt(sum(variances)));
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
 * an intercept of its own, so that a feature earns its weight mainly by telling apart runs of one source.
 */
export function fitWeights(runs: readonly WeightedRun[], prior: Prior): Record<RunFeatureName, number> {
  const names = [...new Set(runs.map(({ source }) => source))];
  const sources = names.map((name) => runs.filter(({ source }) => source === name));
  const features = mapFeatures((name): Term => {
    const mean = weightedMean(runs, (run) => run.features[name]);
    const spread = spreadWithin(sources, name);
    const values = Float64Array.from(runs, (run) => run.features[name] - mean);
    return {
      values,
      coefficient: 0,
      prior: prior.weightOf(name, spread),
      pull: prior.pull * spread ** 2,
      floor: 0,
    };
  });
  const intercept = (pull: number, covers: (run: WeightedRun) => boolean): Term => {
    const values = Float64Array.from(runs, (run) => Number(covers(run)));
    return { values, coefficient: 0, prior: 0, pull, floor: -Infinity };
  };
  descend(runs, [
    intercept(INTERCEPT_PULL, () => true),
    ...names.map((name) => intercept(SOURCE_PULL, ({ source }) => source === name)),
    ...Object.values(features),
  ]);
  return mapFeatures((name) => features[name].coefficient);
}
