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
const TOLERANCE = 1e-5;
/** Keeps a feature that hardly varies from earning a huge weight on a few runs. */
const MIN_SPREAD = 0.1;
/**
 * How hard the sources' intercepts are pulled together. At 0 the weights would rank runs within a source
 * a little better, but the chance would be far off for any kind of work that is simply longer.
 */
const SOURCE_PULL = 0.02;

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

/**
 * Moves one coefficient downhill and updates each run's risk. The logistic loss curves by 1/4 at most, so a
 * step sized for that never overshoots. Returns how far it moved.
 */
function improve(term: Term, runs: readonly WeightedRun[], risks: Float64Array): number {
  const { values } = term;
  let slope = term.pull * (term.coefficient - term.prior);
  let curvature = term.pull;
  for (let row = 0; row < runs.length; row++) {
    const value = values[row] as number;
    if (value === 0) continue;
    const { weight, success } = runs[row] as WeightedRun;
    slope += weight * value * (sigmoid(risks[row] as number) - Number(!success));
    curvature += (weight * value * value) / 4;
  }
  const step = Math.max(term.floor - term.coefficient, -slope / curvature);
  term.coefficient += step;
  for (let row = 0; row < runs.length; row++)
    risks[row] = (risks[row] as number) + step * (values[row] as number);
  return Math.abs(step);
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
  const intercepts = names.map((name): Term => {
    const values = Float64Array.from(runs, ({ source }) => Number(source === name));
    return { values, coefficient: 0, prior: 0, pull: SOURCE_PULL, floor: -Infinity };
  });

  const terms = [...intercepts, ...Object.values(features)];
  const risks = new Float64Array(runs.length);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    if (Math.max(...terms.map((term) => improve(term, runs, risks))) < TOLERANCE) break;
    const shared = sum(intercepts.map(({ coefficient }) => coefficient)) / intercepts.length;
    for (const intercept of intercepts) intercept.prior = shared;
  }
  return mapFeatures((name) => features[name].coefficient);
}
