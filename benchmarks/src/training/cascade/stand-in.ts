import { seededRandom } from '@ojas/core';
import { type Model, THRESHOLDS, unpackModel } from '@ojas/raksha/training';
import { buildCorpus } from '../injection/corpus.js';
import type { Family } from '../injection/sample.js';
import { trainModel } from '../injection/train-model.js';
import { HELD_OUT_FOLD } from './samples.js';

/** The shipped built-in tier has seen every train row. This one has seen neither the held-out fold nor `without`. */
export function builtInStandIn(dataDir: string, without: readonly Family[], seed: number): Model {
  const { tokens, examples } = buildCorpus(dataDir, seededRandom(seed));
  const kept = examples.filter(
    ({ fold, sample }) => fold !== HELD_OUT_FOLD && !sample.families.some((name) => without.includes(name)),
  );
  return unpackModel(trainModel({ tokens, examples: kept }, seed + 1), THRESHOLDS);
}
