// Fits the context filter's ranking on train rows, and prints how it does on each source when that is left out.
// node benchmarks/dist/training/ranking-weights.js --data DIR
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { mean } from '@ojas/core';
import { hopFinder } from '../../../packages/aahar/dist/relevance/hop-signals.js';
import { matchQuery } from '../../../packages/aahar/dist/relevance/match-signals.js';
import { Pile } from '../../../packages/aahar/dist/relevance/pile.js';
import { queryShares } from '../../../packages/aahar/dist/relevance/term-weights.js';
import {
  directLikelihoods,
  type RankingWeights,
  textRelevance,
} from '../../../packages/aahar/dist/relevance/text-relevance.js';
import { keepByBm25 } from '../context/bm25-baseline.js';
import { fitLogistic } from '../context/fit-logistic.js';
import { budgetFor, type Question, readRetrievalSets, withoutTitles } from '../context/retrieval-sets.js';

const RIDGE = 0.01;
const TARGET = new URL('../../../packages/aahar/src/relevance/weights.generated.ts', import.meta.url);

const { data } = parseArgs({ options: { data: { type: 'string' } } }).values;
if (data === undefined) throw new Error('Pass the folder of labelled data with --data DIR.');
const sets = new Map(readRetrievalSets(data, 'train').map(({ name, rows }) => [name, rows]));

function pileOf({ query, passages }: Question): Pile {
  return new Pile(
    passages.map(({ title, text }) => ({ title, content: text })),
    query,
  );
}

/** Two questions asked at once over both their piles, as a stand-in for questions with many parts. */
function joinWithNext(question: Question, index: number, all: readonly Question[]): Question {
  const next = all[(index + 1) % all.length] as Question;
  return {
    ...question,
    query: `${question.query} ${next.query}`,
    passages: [...question.passages, ...next.passages],
  };
}

// WiCE's terms do not allow training on it.
const MIX: { source: string; weight: number; vary?: typeof joinWithNext }[] = [
  { source: 'hotpotqa', weight: 1 },
  { source: 'hotpotqa', weight: 0.7, vary: withoutTitles },
  { source: 'hotpotqa', weight: 0.3, vary: joinWithNext },
  { source: 'nq', weight: 0.5 },
  { source: 'nq', weight: 0.5, vary: withoutTitles },
  { source: 'xquad', weight: 0.5 },
];
const lessons = MIX.flatMap(({ source, weight, vary = (question) => question }) =>
  (sets.get(source) ?? []).map(vary).map((question, _, all) => {
    const pile = pileOf(question);
    const shares = queryShares(pile);
    const matches = matchQuery(pile, shares);
    return {
      source,
      weight: weight / all.length,
      question,
      matches,
      findHops: hopFinder(pile, shares, matches),
    };
  }),
);
type Lesson = (typeof lessons)[number];

function fitStage<Signals extends Record<string, number>>(
  taught: readonly Lesson[],
  signalsOf: (lesson: Lesson) => Signals[],
): { bias: number; weights: Signals } {
  const examples = taught.flatMap((lesson) =>
    signalsOf(lesson).map((signals, index) => ({
      signals: Object.values(signals),
      positive: lesson.question.passages[index]?.gold === true,
      weight: lesson.weight,
    })),
  );
  const { bias, weights } = fitLogistic(examples, RIDGE);
  const names = Object.keys(signalsOf(taught[0] as Lesson)[0] ?? {});
  return { bias, weights: Object.fromEntries(names.map((name, index) => [name, weights[index]])) as Signals };
}

function fit(taught: readonly Lesson[]): RankingWeights {
  const direct = fitStage(taught, ({ matches }) => matches.map(({ signals }) => signals));
  const linked = fitStage(taught, ({ matches, findHops }) => {
    const hopsOf = findHops(directLikelihoods(matches, direct));
    return matches.map(({ signals }, index) => ({ ...signals, ...hopsOf(index) }));
  });
  return { direct, linked };
}

/** Gold passages among the best ones, taking as many as BM25 fits in the budget. */
function recalls(question: Question, weights: RankingWeights): { fitted: number; bm25: number } {
  const byBm25 = [...keepByBm25(question, budgetFor(question)).keys()];
  const likelihoods = textRelevance(pileOf(question), weights)?.map(({ likelihood }) => likelihood) ?? [];
  const ranked = [...likelihoods.keys()].sort(
    (a, b) => (likelihoods[b] as number) - (likelihoods[a] as number),
  );
  const recall = (kept: number[]): number =>
    mean(question.passages.flatMap(({ gold }, index) => (gold ? Number(kept.includes(index)) : []))) ?? 0;
  return { fitted: recall(ranked.slice(0, byBm25.length)), bm25: recall(byBm25) };
}

for (const [name, rows] of sets) {
  const weights = fit(lessons.filter(({ source }) => source !== name));
  const results = rows.map((question) => recalls(question, weights));
  const [fitted, bm25] = (['fitted', 'bm25'] as const).map((key) =>
    mean(results.map((row) => row[key]))?.toFixed(3),
  );
  process.stdout.write(`${name} left out: recall ${fitted}, BM25 ${bm25}\n`);
}

writeFileSync(
  TARGET,
  `// Written by benchmarks/src/training/ranking-weights.ts, from HotpotQA (Yang et al., 2018), Natural Questions
// (Kwiatkowski et al., 2019) and XQuAD (Artetxe, Ruder and Yogatama, 2020), all CC BY-SA.
import type { RankingWeights } from './text-relevance.js';

export const RANKING_WEIGHTS: RankingWeights = ${JSON.stringify(fit(lessons), null, 2)};
`,
);
