// Lists the stems that the most English training passages hold.
// node benchmarks/dist/training/common-stems.js --data DIR; then rebuild and run ranking-weights.js.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { terms } from '@ojas/core';
import { readRetrievalSets } from '../context/retrieval-sets.js';

const STEMS = 1000;
const ENGLISH_SETS = ['hotpotqa', 'nq'];
const TARGET = new URL('../../../packages/aahar/src/relevance/common-stems.generated.ts', import.meta.url);

const { data } = parseArgs({ options: { data: { type: 'string' } } }).values;
if (data === undefined) throw new Error('Pass the folder of labelled data with --data DIR.');

const texts = readRetrievalSets(data, 'train')
  .filter(({ name }) => ENGLISH_SETS.includes(name))
  .flatMap(({ rows }) => rows.flatMap(({ passages }) => passages.map(({ text }) => text)));
const holders = new Map<string, number>();
for (const text of new Set(texts)) {
  for (const stem of new Set(terms(text))) holders.set(stem, (holders.get(stem) ?? 0) + 1);
}
const common = [...holders]
  .filter(([stem]) => /^[a-z]+$/.test(stem))
  .sort(([, a], [, b]) => b - a)
  .slice(0, STEMS)
  .map(([stem]) => stem)
  .sort();

writeFileSync(
  TARGET,
  `// Written by benchmarks/src/training/common-stems.ts, from the Wikipedia passages (CC BY-SA) of HotpotQA
// (Yang et al., 2018) and Natural Questions (Kwiatkowski et al., 2019).
export const COMMON_STEMS: string = \`${common.join(' ').replace(/(.{90,}?) /g, '$1\n')}\`;
`,
);
