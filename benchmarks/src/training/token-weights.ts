// Fits the default token estimator to o200k_base: node dist/training/token-weights.js DATA_DIR
import { writeFileSync } from 'node:fs';
import { clamp, seededRandom, shuffled, sum } from '@ojas/core';
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import type * as CharacterClasses from '../../../packages/core/dist/tokens/character-classes.js';
import type * as PairModel from '../../../packages/core/dist/tokens/pair-model.js';
import { readCorpus } from '../tokens/corpus.js';
import { randomWords, runs } from '../tokens/machine-text.js';
import { emojiChat, ukrainian, vietnamese } from '../tokens/written-text.js';
import { loadPrivateModules } from './private-modules.js';

const { CELL_COUNT, CLASS_COUNT, HAN_RANGE, PARTS_PER_TOKEN, weighText } = await loadPrivateModules<
  typeof CharacterClasses & typeof PairModel
>('core/src/tokens', ['character-classes', 'pair-model']);

const OUTPUT = new URL('../../../packages/core/src/tokens/weights.generated.ts', import.meta.url);
const TEXTS_PER_KIND = 1200;
const PRIOR_COUNT = 2;
const HAN_TIER_USES = [2, 10];
const WINDOW_CHARS = 120;
const LEARNING_RATES = [0.1, 0.05, 0.02, 0.005];
// No character is free, so that a longer text never costs less and no text costs nothing.
const MIN_WEIGHT = 1 / PARTS_PER_TOKEN;
const MAX_WEIGHT = 255 / PARTS_PER_TOKEN;
/** Arrows, and scripts that are split into bytes: too rare in the data to learn from it. */
const RARE_RANGES = [
  [0x2190, 0x21a0],
  [0x1200, 0x1350],
  [0x3400, 0x4000],
] as const;

/** For each UTF-16 unit: the cell that it looks up, and how many tokens start in it. */
interface Example {
  cells: number[];
  starts: number[];
}

/** Tier 0 is split into bytes. The rest are whole tokens, by how many longer tokens they are part of. */
function packHanTiers(): Uint8Array {
  const words = ranks.filter((piece) => typeof piece === 'string');
  const wholeTokens = new Set(words);
  const uses = new Map<string, number>();
  for (const word of words) for (const char of word) uses.set(char, (uses.get(char) ?? 0) + 1);
  const tierOf = (index: number): number => {
    const char = String.fromCharCode(HAN_RANGE.from + index);
    return wholeTokens.has(char)
      ? 1 + HAN_TIER_USES.filter((least) => (uses.get(char) ?? 0) >= least).length
      : 0;
  };
  return Uint8Array.from({ length: (HAN_RANGE.to - HAN_RANGE.from) / 4 }, (_, byte) =>
    sum([0, 1, 2, 3].map((slot) => tierOf(4 * byte + slot) << (2 * slot))),
  );
}

const blankModel = { weights: new Uint8Array(CELL_COUNT), hanTiers: packHanTiers() };

function toExample(text: string): Example {
  const cells: number[] = [];
  weighText(text, blankModel, (cell) => cells.push(cell));
  const unitOfByte: number[] = [];
  let unit = 0;
  for (const char of text) {
    for (let bytes = Buffer.byteLength(char); bytes > 0; bytes--) unitOfByte.push(unit);
    unit += char.length;
  }
  const starts = cells.map(() => 0);
  let byte = 0;
  for (const token of encode(text, { disallowedSpecial: new Set() })) {
    const at = unitOfByte[byte] as number;
    starts[at] = (starts[at] as number) + 1;
    const piece = ranks[token] as string | number[];
    byte += typeof piece === 'string' ? Buffer.byteLength(piece) : piece.length;
  }
  return { cells, starts };
}

/** Each cell's mean, drawn towards the mean of its pair of classes, and that towards its own class's. */
function smoothedMeans(examples: readonly Example[]): number[] {
  return [CLASS_COUNT, CLASS_COUNT ** 2, CELL_COUNT].reduce(
    (priors, size) => {
      const totals = Array.from(
        { length: size },
        (_, key) => PRIOR_COUNT * (priors[key % priors.length] as number),
      );
      const counts = totals.map(() => PRIOR_COUNT);
      for (const { cells, starts } of examples) {
        cells.forEach((cell, index) => {
          totals[cell % size] = (totals[cell % size] as number) + (starts[index] as number);
          counts[cell % size] = (counts[cell % size] as number) + 1;
        });
      }
      return totals.map((total, key) => total / (counts[key] as number));
    },
    [1],
  );
}

function windowsOf({ cells, starts }: Example): Example[] {
  return Array.from({ length: Math.ceil(cells.length / WINDOW_CHARS) }, (_, index) => {
    const range = [index * WINDOW_CHARS, (index + 1) * WINDOW_CHARS] as const;
    return { cells: cells.slice(...range), starts: starts.slice(...range) };
  });
}

const [dataDir] = process.argv.slice(2);
if (dataDir === undefined) throw new Error('Pass the folder of labelled data.');
const random = seededRandom(1);
const examples = [
  ...Object.values(readCorpus(dataDir, 'train', TEXTS_PER_KIND, random)).flat(),
  ...RARE_RANGES.flatMap(([from, to]) => Array.from({ length: 20 }, () => randomWords(from, to, random))),
  ...[runs, emojiChat, ukrainian, vietnamese].flatMap((make) =>
    Array.from({ length: 100 }, () => make(random)),
  ),
].map(toExample);

// Fitting to the totals of windows lets a pair that marks a dearer language or base64 pay for its neighbours.
const weights = smoothedMeans(examples);
const windows = examples.flatMap(windowsOf);
for (const rate of LEARNING_RATES) {
  for (const { cells, starts } of shuffled(windows, random)) {
    const error = sum(starts) - sum(cells.map((cell) => weights[cell] as number));
    // A cell that repeats in a window moves its total by the square of the repeats.
    const norm = sum(cells.map((cell) => cells.filter((other) => other === cell).length));
    const step = (rate * error) / Math.max(norm, WINDOW_CHARS);
    for (const cell of cells) weights[cell] = clamp((weights[cell] as number) + step, MIN_WEIGHT, MAX_WEIGHT);
  }
}

const parts = weights.map((weight) => Math.round(clamp(weight, MIN_WEIGHT, MAX_WEIGHT) * PARTS_PER_TOKEN));
writeFileSync(
  OUTPUT,
  `// Generated by benchmarks/src/training/token-weights.ts. docs/agni.md credits the data.
export const TOKEN_WEIGHTS_BASE64: string =
  '${Buffer.from(parts).toString('base64')}';
export const HAN_TIERS_BASE64: string =
  '${Buffer.from(blankModel.hanTiers).toString('base64')}';
`,
);
process.stdout.write(`Fitted ${parts.length} weights to ${examples.length} texts.\n`);
