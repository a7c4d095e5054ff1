import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';

/** Texts that share 80% of their pairs miss on all four bands about once in a hundred. */
const BANDS = 4;
/** Keeps the work linear on a pile of look-alikes. */
const MAX_PER_BUCKET = 4;
const FIGURE_OR_NEGATION = /\d|^(?:no|not|never|none|nor|without|cannot)$|n't$/;
const OPERATORS = /[<>=+&|%$€£¥]|!=|(?<!\w)-(?=\d)/g;

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(value + 1, 0x9e3779b1);
  // Thirty bits stay a small integer in V8, which keeps the maps below fast.
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

function pairAt(terms: readonly number[], index: number): number {
  return mix(terms[index - 1] ?? -1, terms[index] as number);
}

/**
 * The buckets of a text: one for its exact terms, and MinHash bands over its pairs of terms. Figures and
 * negations go into every key, in order, so "costs 10" never meets "costs 12" or "never costs 10".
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

function operatorsOf({ item }: Candidate): string {
  return item.content.match(OPERATORS)?.join('') ?? '';
}

/** Whether `copy` adds nothing to `original`: few new pairs, and no new name or word of the query. */
function repeats(copy: Candidate, original: Candidate, pile: Pile, threshold: number): boolean {
  if (copy.item.content === original.item.content && copy.item.title === original.item.title) return true;
  const { terms, title } = copy.passage;
  const held = new Set([...original.passage.terms, ...original.passage.title]);
  const isNews = (term: number): boolean =>
    !held.has(term) && (term < pile.queryTermCount || (pile.isName(term) && !pile.isCommon(term)));
  if (
    terms.length === 0 ||
    terms.some(isNews) ||
    title.some((term) => term < pile.queryTermCount && isNews(term))
  ) {
    return false;
  }
  const pairs = new Set(original.passage.terms.map((_, index) => pairAt(original.passage.terms, index)));
  const shared = terms.filter((_, index) => pairs.has(pairAt(terms, index))).length;
  return shared >= threshold * terms.length && operatorsOf(copy) === operatorsOf(original);
}

/** Leaves out each candidate that repeats an earlier one, so pass the best first. */
export function omitDuplicates(candidates: readonly Candidate[], pile: Pile, threshold: number): void {
  const decisive = pile.stems.map((stem) => FIGURE_OR_NEGATION.test(stem));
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
