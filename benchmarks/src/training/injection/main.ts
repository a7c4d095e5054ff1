// node benchmarks/dist/training/injection/main.js DATA_DIR [SEED]
import { seededRandom } from '@ojas/core';
import { writeGenerated } from '../injection-tables/write-generated.js';
import { buildCorpus } from './corpus.js';
import { outOfFoldThresholds, trainFold } from './cross-validation.js';
import { FAMILY_NAMES } from './sample.js';
import { trainCues } from './train-cues.js';
import { trainModel } from './train-model.js';

const [dataDir, seedText = '1'] = process.argv.slice(2);
const seed = Number(seedText);
if (dataDir === undefined || !Number.isSafeInteger(seed)) {
  process.stderr.write('Give the folder of labelled data, and optionally a whole-number seed.\n');
  process.exit(2);
}

const corpus = buildCorpus(dataDir, seededRandom(seed));
const folds = FAMILY_NAMES.map((family, fold) => {
  process.stderr.write(`Training without ${family}...\n`);
  return trainFold(corpus, fold, seed);
});
const thresholds = outOfFoldThresholds(dataDir, folds);
process.stderr.write(`Thresholds: ${JSON.stringify(thresholds)}. Training on everything...\n`);
writeGenerated('model/weights', 'injection/main.ts', [
  `// Seed ${seed}.`,
  "import type { PackedModel, Setting } from './weights.js';",
  `export const THRESHOLDS: Record<Setting, number> = ${JSON.stringify(thresholds)};`,
  `export const CUE_WEIGHTS: number[] = ${JSON.stringify(trainCues(dataDir, seed))};`,
  `export const MODEL: PackedModel = ${JSON.stringify(trainModel(corpus, seed), null, 2)};`,
]);
