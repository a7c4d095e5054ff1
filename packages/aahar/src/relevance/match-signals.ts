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

/** Adds a passage's query terms to `counts`, and returns those that were at 0. */
function countQueryTerms({ title, terms }: Passage, counts: Int32Array): number[] {
  const held: number[] = [];
  for (const term of title.length > 0 ? title.concat(terms) : terms) {
    if (term < counts.length && (counts[term] as number)++ === 0) held.push(term);
  }
  // A list that grew by pushing has room for seventeen, which adds up over a pile.
  return held.slice();
}

function slideWindow(
  { title, terms }: Passage,
  shares: readonly number[],
  inView: Int32Array,
): { proximity: number; opening: number } {
  const enter = (term: number): number =>
    term < shares.length && (inView[term] as number)++ === 0 ? (shares[term] as number) : 0;
  let covered = 0;
  for (const term of title) covered += enter(term);
  let proximity = covered;
  let opening = covered;
  for (let index = 0; index < terms.length; index++) {
    covered += enter(terms[index] as number);
    const leaving = index < WINDOW_TERMS ? shares.length : (terms[index - WINDOW_TERMS] as number);
    if (leaving < shares.length && --(inView[leaving] as number) === 0) covered -= shares[leaving] as number;
    if (index < OPENING_TERMS) opening = covered;
    if (covered > proximity) proximity = covered;
  }
  return { proximity, opening };
}

/** `seenIn` has the last passage that held each pair, so that a pair counts once. */
function phraseShare(
  pile: Pile,
  passage: Passage,
  queryPairs: ReadonlyMap<number, number>,
  seenIn: Map<number, Passage>,
): number {
  let share = 0;
  for (const field of [passage.title, passage.terms]) {
    for (let index = 1; index < field.length; index++) {
      const term = field[index] as number;
      const before = field[index - 1] as number;
      if (Math.max(term, before) >= pile.queryTermCount) continue;
      const pair = pile.pairOf(before, term);
      if (!queryPairs.has(pair) || seenIn.get(pair) === passage) continue;
      seenIn.set(pair, passage);
      share += queryPairs.get(pair) as number;
    }
  }
  return share;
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

  const seenIn = new Map<number, Passage>();
  // Shared by all the passages, and wiped after each.
  const counts = new Int32Array(queryTermCount);
  const inView = new Int32Array(queryTermCount);
  const matches = passages.map((passage): Match => {
    const held = countQueryTerms(passage, counts);
    const { proximity, opening } = slideWindow(passage, shares, inView);
    const saturation = BM25_K1 * (1 - BM25_B + (BM25_B * lengthOf(passage)) / meanLength);
    let bm25 = 0;
    let exclusiveCoverage = 0;
    for (const term of held) {
      const count = counts[term] as number;
      counts[term] = inView[term] = 0;
      bm25 += (shareOf(term) * count) / (count + saturation);
      exclusiveCoverage += shareOf(term) / pile.passagesWith(term);
    }
    const phrases = held.length > 1 ? phraseShare(pile, passage, queryPairs, seenIn) : 0;
    const subjectInQuery = shareOfName(pile, passage.subject, inQuery);
    const wholeSubjectInQuery = Number(subjectInQuery === 1);
    return {
      held,
      signals: { bm25, proximity, phrases, exclusiveCoverage, opening, subjectInQuery, wholeSubjectInQuery },
    };
  });

  // Spelt out, since fields that are read by a variable's name are several times slower.
  const best = { bm25: Number.EPSILON, proximity: Number.EPSILON, phrases: Number.EPSILON };
  for (const { signals } of matches) {
    best.bm25 = Math.max(best.bm25, signals.bm25);
    best.proximity = Math.max(best.proximity, signals.proximity);
    best.phrases = Math.max(best.phrases, signals.phrases);
  }
  for (const { signals } of matches) {
    signals.bm25 /= best.bm25;
    signals.proximity /= best.proximity;
    signals.phrases /= best.phrases;
  }
  return matches;
}
