import { sum } from '@ojas/core';
import type { Passage, Pile } from './pile.js';
import { shareOfName } from './term-weights.js';

const BM25_K1 = 1.2;
const BM25_B = 0.75;
/** About a sentence, once stop words are gone. */
const WINDOW_TERMS = 12;
const OPENING_TERMS = 5;

/** How a passage meets the query, each 0 to 1. The first three are relative to the best in the pile. */
export type MatchSignals = {
  bm25: number;
  /** The most of the query that its title and one window of its text hold. */
  proximity: number;
  /** Pairs of words that stand side by side in both. */
  phrases: number;
  /** Its share of the query, with each term split among all the passages that hold it. */
  exclusiveCoverage: number;
  /** How much of the query its title and first words hold. */
  opening: number;
  subjectInQuery: number;
  wholeSubjectInQuery: number;
};

export interface Match {
  /** The query terms that the passage holds. */
  held: number[];
  signals: MatchSignals;
}

function countQueryTerms({ title, terms }: Passage, queryTermCount: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (const field of [title, terms]) {
    for (const term of field) if (term < queryTermCount) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

function slideWindow(
  { title, terms }: Passage,
  shares: readonly number[],
): { proximity: number; opening: number } {
  const inView = new Map<number, number>();
  let covered = 0;
  const move = (term: number, change: 1 | -1): void => {
    if (term >= shares.length) return;
    const before = inView.get(term) ?? 0;
    inView.set(term, before + change);
    if (before === 0 || before + change === 0) covered += change * (shares[term] as number);
  };
  for (const term of title) move(term, 1);
  let proximity = covered;
  let opening = covered;
  terms.forEach((term, index) => {
    move(term, 1);
    if (index >= WINDOW_TERMS) move(terms[index - WINDOW_TERMS] as number, -1);
    if (index < OPENING_TERMS) opening = covered;
    proximity = Math.max(proximity, covered);
  });
  return { proximity, opening };
}

function phraseShare(pile: Pile, passage: Passage, queryPairs: ReadonlyMap<number, number>): number {
  const found = new Set<number>();
  for (const field of [passage.title, passage.terms]) {
    for (let index = 1; index < field.length; index++) {
      const term = field[index] as number;
      if (term < pile.queryTermCount) found.add(pile.pairOf(field[index - 1] as number, term));
    }
  }
  return sum([...found].map((pair) => queryPairs.get(pair) ?? 0));
}

export function matchQuery(pile: Pile, shares: readonly number[]): Match[] {
  const { passages, query, queryTermCount } = pile;
  const shareOf = (term: number): number => shares[term] as number;
  const inQuery = (term: number): boolean => term < queryTermCount;
  const lengthOf = ({ title, terms }: Passage): number => title.length + terms.length;
  const meanLength = sum(passages.map(lengthOf)) / passages.length;
  const queryPairs = new Map(
    query.slice(1).map((term, index) => {
      const before = query[index] as number;
      return [pile.pairOf(before, term), shareOf(before) + shareOf(term)];
    }),
  );

  const matches = passages.map((passage): Match => {
    const counts = countQueryTerms(passage, queryTermCount);
    const saturation = BM25_K1 * (1 - BM25_B + (BM25_B * lengthOf(passage)) / meanLength);
    let bm25 = 0;
    let exclusiveCoverage = 0;
    for (const [term, count] of counts) {
      bm25 += (shareOf(term) * count) / (count + saturation);
      exclusiveCoverage += shareOf(term) / pile.passagesWith(term);
    }
    const { proximity, opening } =
      counts.size > 0 ? slideWindow(passage, shares) : { proximity: 0, opening: 0 };
    const phrases = counts.size > 1 ? phraseShare(pile, passage, queryPairs) : 0;
    const subjectInQuery = shareOfName(pile, passage.subject, inQuery);
    const wholeSubjectInQuery = Number(subjectInQuery === 1);
    return {
      held: [...counts.keys()],
      signals: { bm25, proximity, phrases, exclusiveCoverage, opening, subjectInQuery, wholeSubjectInQuery },
    };
  });

  for (const name of ['bm25', 'proximity', 'phrases'] as const) {
    const best = matches.reduce((most, { signals }) => Math.max(most, signals[name]), 0);
    if (best > 0) for (const { signals } of matches) signals[name] /= best;
  }
  return matches;
}
