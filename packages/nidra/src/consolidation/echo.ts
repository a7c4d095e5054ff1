import { isStopWord, words } from '@ojas/core';
import { rootOf } from '../meaning/root.js';
import { best, bm25 } from '../recall/bm25.js';
import type { SearchIndex, Term } from '../recall/search-index.js';

const CANDIDATES = 5;
/** Fewer shared words than this in a row are chance. */
const MIN_TERMS = 2;

/** The ids of the memories that a text repeats word for word, as the result of a recall does. */
export function echoedMemories(index: SearchIndex, text: string): string[] {
  const roots = words(text).flatMap((word) => (isStopWord(word) ? [] : rootOf(word)));
  const terms = roots.flatMap((root): Term[] | Term => index.term(root) ?? []);
  const scores = bm25(index, new Map(terms.map((term) => [term, index.rarity(term)])));
  const spoken = ` ${roots.join(' ')} `;
  return best(index, scores, CANDIDATES, (document) => document.terms.length >= MIN_TERMS)
    .filter((document) => spoken.includes(` ${document.terms.map(({ root }) => root).join(' ')} `))
    .map(({ id }) => id);
}
