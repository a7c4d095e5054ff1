import { type CalibrationModel, chanceOfSuccess } from './calibration-model.js';
import type { RunFacts } from './run-facts.js';
import { FEATURE_NAMES, FEATURES, type Feature, featuresOf } from './run-features.js';

export interface OutcomePrediction {
  /** The chance that the run succeeds, from 0 to 1, or `null` with too little data. */
  value: number | null;
  /** What the value rests on. */
  basis: string;
  /** What lowers it most, the weightiest first. */
  reasons: string[];
}

const MAX_REASONS = 3;
/** In log-odds: about four points at even odds. */
const MIN_REASON_RISK = 0.15;

export function predictOutcome(model: CalibrationModel, facts: RunFacts | undefined): OutcomePrediction {
  const features = featuresOf(facts);
  if (!features)
    return {
      value: null,
      basis: 'Too little data: the run has no tool call or model turn yet.',
      reasons: [],
    };
  const reasons = FEATURE_NAMES.flatMap((name) => {
    const { reason, notableFrom = 0 }: Feature = FEATURES[name];
    const risk = (model.weights[name] ?? 0) * features[name];
    return risk >= MIN_REASON_RISK && features[name] >= notableFrom ? [{ reason, risk }] : [];
  })
    .sort((a, b) => b.risk - a.risk)
    .slice(0, MAX_REASONS)
    .map(({ reason }) => reason);
  return {
    value: chanceOfSuccess(model, features),
    basis: `The chance of success by ${model.basis}.`,
    reasons,
  };
}
