import { termsAmong } from '../relevance/identifiers.js';
import type { CutRules } from './cut.js';

/** How well each piece matches the query, with 1 for the best. A term counts less the more pieces hold it. */
export function queryMatches(pieces: readonly string[], { queryWeights }: CutRules): number[] {
  if (queryWeights.size === 0) return pieces.map(() => 0);
  const held = pieces.map((piece) => termsAmong(piece, queryWeights));
  const holders = new Map<string, number>();
  for (const term of held.flat()) holders.set(term, (holders.get(term) ?? 0) + 1);
  const weightOf = (term: string): number =>
    (queryWeights.get(term) as number) / Math.sqrt(holders.get(term) as number);
  const scores = held.map((found) => found.reduce((total, term) => total + weightOf(term), 0));
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return scores.map((score) => (best > 0 ? score / best : 0));
}
