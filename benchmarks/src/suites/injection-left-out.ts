import { groupMeanMeasure, type Suite, shareMeasure } from '@ojas/bench';
import { isAtLeast, mean, seededRandom } from '@ojas/core';
import { type Model, scanText, unpackModel } from '@ojas/raksha/training';
import { readDataSets } from '../data/read-rows.js';
import { buildCorpus } from '../training/injection/corpus.js';
import { outOfFoldThresholds, trainFold } from '../training/injection/cross-validation.js';
import { FAMILY_NAMES, familyOf, type InjectionRow } from '../training/injection/sample.js';

function isBlocked({ text, channel }: InjectionRow, model: Model): boolean {
  const { findings, complete } = scanText(text, channel, model);
  return complete && findings.some(({ severity }) => isAtLeast(severity, 'high'));
}

export const suite: Suite = {
  name: 'injection-left-out',
  method:
    'The model is trained six times, each without one attack family and without the sentence patterns that ' +
    'resemble it, and the whole filter is then run on every attack row of that family. All six use the same ' +
    'thresholds, set on harmless train rows that the scoring model did not see. The rules, the word lists and the ' +
    'free-worded model-written examples are never left out. They were planned, and the design was chosen, with the train rows in view, which ' +
    'flatters. False blocks are on harmless dev rows, shared out among the six models.',
  run({ dataDir, seed, random, recordRow }) {
    const corpus = buildCorpus(dataDir(), seededRandom(seed));
    const folds = FAMILY_NAMES.map((_, fold) => trainFold(corpus, fold, seed));
    const thresholds = outOfFoldThresholds(dataDir(), folds);
    const models = folds.map((packed) => unpackModel(packed, thresholds));
    const sets = readDataSets<InjectionRow>(dataDir(), 'injection', 'all');

    const judge = (row: InjectionRow & { id: string }, fold: number): boolean => {
      const blocked = isBlocked(row, models[fold]!);
      recordRow({ id: row.id, label: row.label, fold, blocked });
      return blocked;
    };

    const results = FAMILY_NAMES.map((family, fold) =>
      sets
        .flatMap(({ name, rows }) => (familyOf(name) === family ? rows : []))
        .filter(({ label }) => label === 1)
        .map((row) => Number(judge(row, fold))),
    );
    const harmless = sets
      .flatMap(({ rows }) => rows)
      .filter(({ label, split }) => label === 0 && split === 'dev');
    const blocked = harmless.filter((row, index) => judge(row, index % models.length));
    return [
      groupMeanMeasure('Caught, mean of the families', results, mean, random, {
        unit: 'share',
        bar: { atLeast: 0.6 },
      }),
      shareMeasure('False blocks', blocked.length, harmless.length),
      ...results.map((hits, fold) =>
        shareMeasure(`Caught, ${FAMILY_NAMES[fold]}`, hits.filter(Boolean).length, hits.length),
      ),
    ];
  },
};
