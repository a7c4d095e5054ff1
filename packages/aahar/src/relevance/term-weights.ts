import { sum } from '@ojas/core';
import type { Pile } from './pile.js';

const COMMON_IN_QUERY = 0.6;
const COMMON_IN_NAME = 0.3;
/** So that each word of a name counts for something, however many passages hold it. */
const LEAST_IN_NAME = 0.2;

/** Each query term's share of the query. They add up to 1, or are all 0 if no passage holds any. */
export function queryShares(pile: Pile): number[] {
  const weights = Array.from({ length: pile.queryTermCount }, (_, term) =>
    pile.passagesWith(term) === 0 ? 0 : pile.rarity(term) * (pile.isCommon(term) ? COMMON_IN_QUERY : 1),
  );
  const total = sum(weights);
  return weights.map((weight) => weight && weight / total);
}

/** How far a term singles out one thing. */
export function specificity(pile: Pile, term: number): number {
  return pile.rarity(term) * (pile.isCommon(term) ? COMMON_IN_NAME : 1);
}

/** How much of a name is present, 0 to 1, with its specific words counting most. */
export function shareOfName(
  pile: Pile,
  name: readonly number[],
  isPresent: (term: number) => boolean,
): number {
  let present = 0;
  let total = 0;
  for (const term of name) {
    const weight = LEAST_IN_NAME + specificity(pile, term);
    if (isPresent(term)) present += weight;
    total += weight;
  }
  return present && present / total;
}
