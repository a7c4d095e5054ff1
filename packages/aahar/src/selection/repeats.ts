import { words } from '@ojas/core';
import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';

/** Under this many terms even the small words matter: "sent to her" is not "sent by him". */
const MIN_TERMS_TO_DIFFER = 6;
/** Under this many, one word in place of another is likely to be the whole point. */
const MIN_TERMS_TO_SUBSTITUTE = 16;
const OPERATORS = /[<>=+&|%$€£¥]|!=|(?<!\w)-(?=\d)/g;

function operatorsOf({ item }: Candidate): string {
  return item.content.match(OPERATORS)?.join('') ?? '';
}

function sharedPairs(terms: readonly number[], other: readonly number[], pile: Pile): number {
  const pairAt = (list: readonly number[], index: number): number =>
    pile.pairOf(list[index - 1] ?? -1, list[index] as number);
  const pairs = new Set(other.map((_, index) => pairAt(other, index)));
  return terms.filter((_, index) => pairs.has(pairAt(terms, index))).length;
}

/** Whether `copy` adds nothing to `original`: few new pairs of terms, and no new name or word of the query. */
export function repeats(copy: Candidate, original: Candidate, pile: Pile, threshold: number): boolean {
  const { terms, title } = copy.passage;
  const held = new Set([...original.passage.terms, ...original.passage.title]);
  if (title.some((term) => term < pile.queryTermCount && !held.has(term))) return false;
  if (copy.item.content === original.item.content) return true;

  const added = terms.filter((term) => !held.has(term));
  const isNews = (term: number): boolean =>
    term < pile.queryTermCount || (pile.isName(term) && !pile.isCommon(term));
  if (added.some(isNews) || operatorsOf(copy) !== operatorsOf(original)) return false;
  if (terms.length < MIN_TERMS_TO_DIFFER)
    return words(copy.item.content).join() === words(original.item.content).join();
  const mayBeThePoint = terms.length < MIN_TERMS_TO_SUBSTITUTE && added.length > 0;
  if (mayBeThePoint && original.passage.terms.some((term) => !terms.includes(term))) return false;
  return sharedPairs(terms, original.passage.terms, pile) >= threshold * terms.length;
}
