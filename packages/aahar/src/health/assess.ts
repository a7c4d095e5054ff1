import { type ContextMeasures, clamp, type ModuleHealth, mean, scoreOf } from '@ojas/core';

export type AaharDimensions = ContextMeasures;

const POOR = 0.6;
const ADVICE: Record<keyof AaharDimensions, string> = {
  contextQuality: 'Much of the context is old, distrusted or risky. Refresh it, or use better sources.',
  cognitiveLoad: 'The context fills its token budget. Retrieve less, or raise tokenBudget.',
  attentionFocus: 'Most of the context is only loosely relevant. Use a narrower query, or a smaller budget.',
  signalToNoise: 'Much of what is retrieved is off-topic, out of date or noise. Tighten retrieval.',
  tokenEfficiency: 'Much of what is retrieved is repeated. Remove duplicates at the source.',
};

export function assessMeasures(observed: readonly Partial<ContextMeasures>[]): ModuleHealth<AaharDimensions> {
  const average = (name: keyof AaharDimensions): number | null =>
    mean(observed.map((measures) => measures[name] ?? null).filter((share) => share !== null));
  const dimensions = {
    contextQuality: average('contextQuality'),
    cognitiveLoad: average('cognitiveLoad'),
    attentionFocus: average('attentionFocus'),
    signalToNoise: average('signalToNoise'),
    tokenEfficiency: average('tokenEfficiency'),
  };
  // Using half the budget costs nothing, and a full one is a strain rather than a failure.
  const load = dimensions.cognitiveLoad;
  const healthy = { ...dimensions, cognitiveLoad: load === null ? null : clamp(1.5 - load) };
  const names = Object.keys(healthy) as (keyof AaharDimensions)[];
  return {
    score: scoreOf(Object.values(healthy)),
    dimensions,
    recommendations: names.filter((name) => (healthy[name] ?? 1) < POOR).map((name) => ADVICE[name]),
  };
}
