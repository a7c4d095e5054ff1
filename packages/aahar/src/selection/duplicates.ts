import { terms as stemsOf } from '@ojas/core';
import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';
import { repeats } from './repeats.js';

/** Texts that share 80% of their pairs miss on all four bands about once in a hundred. */
const BANDS = 4;
/** Keeps the work linear on a pile of look-alikes. */
const MAX_PER_BUCKET = 4;
const FIGURE_OR_NEGATION = /\d|^(?:no|not|never|none|nor|without|cannot)$|n't$/;
const OUTCOME_WORDS = `accepted allowed approved decreased denied disabled enabled failed failure false increased
invalid passed rejected succeeded success true valid yes`;

let outcomes: ReadonlySet<string> | undefined;

/** Whether swapping this term for another changes a fact, however long the text. */
function isDecisive(stem: string): boolean {
  outcomes ??= new Set(stemsOf(OUTCOME_WORDS));
  return FIGURE_OR_NEGATION.test(stem) || outcomes.has(stem);
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(value + 1, 0x9e3779b1);
  // Thirty bits stay a small integer in V8, which keeps the maps below fast.
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

function pairAt(terms: readonly number[], index: number): number {
  return mix(terms[index - 1] ?? -1, terms[index] as number);
}

/**
 * The buckets of a text: one for its exact terms, and MinHash bands over its pairs of terms. Decisive terms
 * go into every key, in order, so "costs 10" never meets "costs 12" or "never costs 10".
 */
function bucketKeys(terms: readonly number[], decisive: readonly boolean[]): number[] {
  const lowest = Array<number>(BANDS).fill(-1);
  let exact = 0;
  let facts = 0;
  terms.forEach((term, index) => {
    exact = mix(exact, term);
    if (decisive[term]) facts = mix(facts + 1, term);
    const pair = pairAt(terms, index);
    const low = lowest[pair % BANDS] as number;
    if (low < 0 || pair < low) lowest[pair % BANDS] = pair;
  });
  return [exact, ...lowest.filter((pair) => pair >= 0).map((pair) => mix(facts, pair))];
}

/** Leaves out each candidate that repeats an earlier one, so pass the best first. */
export function omitDuplicates(candidates: readonly Candidate[], pile: Pile, threshold: number): void {
  const decisive = pile.stems.map(isDecisive);
  const buckets = new Map<number, Candidate[]>();
  for (const candidate of candidates) {
    const keys = bucketKeys(candidate.passage.terms, decisive);
    const alike = new Set(candidate.pinned ? [] : keys.flatMap((key) => buckets.get(key) ?? []));
    const original = [...alike].find((earlier) => repeats(candidate, earlier, pile, threshold));
    if (original) {
      candidate.omission = { reason: 'duplicate', duplicateOf: original.item.id };
      continue;
    }
    for (const key of keys) {
      const bucket = buckets.get(key);
      if (!bucket) buckets.set(key, [candidate]);
      else if (bucket.length < MAX_PER_BUCKET) bucket.push(candidate);
    }
  }
}
