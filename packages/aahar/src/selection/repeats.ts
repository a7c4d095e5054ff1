import { words } from '@ojas/core';
import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';
import { negatesOneOf } from './decisive-terms.js';

/** Under this many terms even the small words matter: "sent to her" is not "sent by him". */
const MIN_TERMS_TO_DIFFER = 6;
/** Under this many, one word in place of another is likely to be the whole point. */
const MIN_TERMS_TO_SUBSTITUTE = 16;
/** Operators, currency signs, ticks and crosses, and a figure's sign or unit: what terms miss or make light of. */
const SIGNS =
  /[<>=+&|%\p{Sc}\p{Emoji_Presentation}✓✔✗✘]|!(?=[=\w(])|(?<!\w)-(?=\d)|(?<=\w )[*/-](?= \w+ ?(?:[;)\n]|$))|(?<=\d {0,3})(?:°?[a-z]{1,3}|(?:second|minute|hour|day|week|month|year|mile)s?)\b/giu;

function signsOf({ item }: Candidate): string {
  return item.content.match(SIGNS)?.join().toLowerCase() ?? '';
}

function sharedPairs(terms: readonly number[], other: readonly number[], pile: Pile): number {
  const pairAt = (list: readonly number[], index: number): number =>
    pile.pairOf(list[index - 1] ?? -1, list[index] as number);
  const pairs = new Set(other.map((_, index) => pairAt(other, index)));
  return terms.filter((_, index) => pairs.has(pairAt(terms, index))).length;
}

/** Whether the terms that `copy` adds stand in place of others, and so may say something else. */
function changesThePoint(
  copy: Candidate,
  original: Candidate,
  added: readonly number[],
  pile: Pile,
): boolean {
  const kept = new Set(copy.passage.terms);
  const stemOf = (term: number): string => pile.stems[term] as string;
  const dropped = original.passage.terms.filter((term) => !kept.has(term)).map(stemOf);
  if (copy.passage.terms.length < MIN_TERMS_TO_SUBSTITUTE) return dropped.length > 0;
  return negatesOneOf(added.map(stemOf), dropped) || negatesOneOf(dropped, added.map(stemOf));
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
  if (added.some(isNews) || signsOf(copy) !== signsOf(original)) return false;
  if (terms.length < MIN_TERMS_TO_DIFFER)
    return words(copy.item.content).join() === words(original.item.content).join();
  if (added.length > 0 && changesThePoint(copy, original, added, pile)) return false;
  return sharedPairs(terms, original.passage.terms, pile) >= threshold * terms.length;
}
