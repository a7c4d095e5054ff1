import type { TokenEstimator } from '@ojas/core';

/** A part of an original, counting from 1, with both ends included. */
export interface OriginalRange {
  unit: 'lines' | 'elements' | 'characters';
  from: number;
  to: number;
  /** A JSON Pointer to the array, object or string that the range is in. By default, the whole original. */
  path?: string;
}

export interface Excerpt {
  content: string;
  tokens: number;
}

export interface CutRules {
  count: TokenEstimator;
  /** The text that stands in for a range that was left out. */
  marker: (range: OriginalRange, total: number) => string;
  /** How much each term of the query matters. Empty without one. */
  queryWeights: ReadonlyMap<string, number>;
}

/** `retrieval` is absent if the original is too large to keep. */
export function cutMarker(retrieval: { tool: string; ref: string } | undefined): CutRules['marker'] {
  const remedy = retrieval ? `get them with ${retrieval.tool} ref=${retrieval.ref}` : 'ask it for that range';
  return ({ unit, from, to, path }, total) =>
    `[ojas:cut ${unit} ${from}-${to} of ${total}${path ? ` at ${path}` : ''}; the source is intact, ${remedy}]`;
}
