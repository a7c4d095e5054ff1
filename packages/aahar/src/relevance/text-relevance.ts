import type { Pile } from './pile.js';

export interface TextRelevance {
  /** How likely the passage is to help with the query, 0 to 1. */
  likelihood: number;
  /** The share of the query's names that it holds. */
  entityOverlap: number;
  /** Whether it shares a term with the query, or a name with one of the best passages. */
  onTopic: boolean;
}

/** `undefined` if no passage shares a term with the query, which then says nothing about any of them. */
export function textRelevance(pile: Pile): TextRelevance[] | undefined {
  const scores = pile.passages.map(({ title, terms }) =>
    [...new Set([...title, ...terms].filter((term) => term < pile.queryTermCount))].reduce(
      (total, term) => total + pile.rarity(term),
      0,
    ),
  );
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  if (best === 0) return undefined;
  return scores.map((score) => ({ likelihood: (score / best) ** 3, entityOverlap: 0, onTopic: score > 0 }));
}
