import { numberIn, OjasError, parseInput, sum } from '@ojas/core';
import * as z from 'zod';
import { BUILT_IN_MODEL } from './built-in-model.generated.js';
import { type CalibrationModel, riskOf } from './calibration-model.js';
import { fitWeights, type Prior, type WeightedRun } from './fit-weights.js';
import { isotonicCurve } from './isotonic-curve.js';
import { mapFeatures, type RunFeatures } from './run-features.js';

export interface LabelledRun {
  /** From `pulse.getRunFeatures()`, at the run's end. */
  features: RunFeatures;
  success: boolean;
  /** Runs of one kind of task. Sources count about equally, however many runs each has. */
  source?: string;
}

export interface FitOptions {
  /** What the runs are, in words. Every prediction quotes it. */
  basis?: string;
  /** Starts from even weights and not the built-in ones, which is fair when testing on their own data. */
  fromScratch?: boolean;
}

const MIN_RUNS_OF_EACH_OUTCOME = 10;
const MAX_SOURCES = 200;
/** A source of this many runs has half the say of a large one. */
const HALF_SAY_RUNS = 50;
/** The built-in weights count for about this many of the caller's runs. */
const BUILT_IN_WORTH_RUNS = 400;

/** Even weights are hard to beat on tasks that a model has not seen, so the fit stays close to them. */
const EVEN_PRIOR: Prior = { pull: 0.4, weightOf: (_name, spread) => 0.25 / spread };

const runsSchema = z.array(
  z.object({
    features: z.object(mapFeatures(() => numberIn(0, 100))),
    success: z.boolean(),
    source: z.string().default(''),
  }),
);
const optionsSchema = z.strictObject({
  basis: z.string().max(1000).optional(),
  fromScratch: z.boolean().default(false),
});

function weighBySource(runs: z.output<typeof runsSchema>): WeightedRun[] {
  const sizes = new Map<string, number>();
  for (const { source } of runs) sizes.set(source, (sizes.get(source) ?? 0) + 1);
  if (sizes.size > MAX_SOURCES) {
    throw new OjasError(
      'LIMIT_EXCEEDED',
      `The runs name ${sizes.size} sources, and at most ${MAX_SOURCES} can be fitted. A source is a kind of task, not one run.`,
    );
  }
  const total = sum([...sizes.values()].map((size) => size / (size + HALF_SAY_RUNS)));
  return runs.map((run) => ({ ...run, weight: 1 / ((sizes.get(run.source) ?? 0) + HALF_SAY_RUNS) / total }));
}

/** Fits weights and an isotonic curve to labelled runs. The same runs always give the same model. */
export function fitCalibrationModel(
  labelled: readonly LabelledRun[],
  options: FitOptions = {},
): CalibrationModel {
  const { basis, fromScratch } = parseInput('Fit options', optionsSchema, options);
  const runs = weighBySource(parseInput('Labelled runs', runsSchema, labelled));
  const successes = runs.filter(({ success }) => success).length;
  const failures = runs.length - successes;
  if (Math.min(successes, failures) < MIN_RUNS_OF_EACH_OUTCOME) {
    throw new OjasError(
      'INVALID_INPUT',
      `A calibration needs at least ${MIN_RUNS_OF_EACH_OUTCOME} runs that succeeded and ${MIN_RUNS_OF_EACH_OUTCOME} that failed (got ${successes} and ${failures}).`,
    );
  }

  const builtInPrior: Prior = {
    // One run curves the loss by about 1/4.
    pull: BUILT_IN_WORTH_RUNS / 4 / runs.length,
    weightOf: (name) => BUILT_IN_MODEL.weights[name] ?? 0,
  };
  const weights = fitWeights(runs, fromScratch ? EVEN_PRIOR : builtInPrior);
  const curve = isotonicCurve(
    runs.map(({ features, success, weight }) => ({
      risk: riskOf(weights, features),
      success,
      weight: weight * runs.length,
    })),
  );
  return {
    v: 1,
    basis: basis ?? `your own model, fitted on ${runs.length} labelled runs`,
    runs: runs.length,
    weights,
    curve,
  };
}
