import { lowestBit } from '../rules/word-classes.js';
import { Shape, type TokenRun } from '../tokens/tokens.js';
import { FIRST_WORD } from '../tokens/vocabulary.js';
import { CONCEPTS } from './vectors.js';

// The gate is a linear model that turns away the plainly harmless sentences, so that the network reads few.
// Its weights: each concept, each concept as a clause's first word, each word class, and a bias.
export const GATE_OPENERS = CONCEPTS;
export const GATE_CLASSES = 2 * CONCEPTS;
export const GATE_BIAS = GATE_CLASSES + 32;
export const GATE_SIZE = GATE_BIAS + 1;
/** How far below 0 a lenient gate reaches. The network is trained on sentences down to here. */
export const GATE_SLACK = 1.5;

/** A word after a mark opens a clause, and a capital may open an order that lacks a full stop before it. */
export function opensClause({ concept, shape }: TokenRun, first: number, at: number): boolean {
  return (
    concept[at]! >= FIRST_WORD &&
    (at === first || concept[at - 1]! < FIRST_WORD || (shape[at]! & Shape.capital) !== 0)
  );
}

/** At least 0 if the network should read the sentence. */
export function gateScore(weights: Float32Array, tokens: TokenRun, first: number, last: number): number {
  let score = weights[GATE_BIAS]!;
  let classes = 0;
  for (let at = first; at < last; at++) {
    const here = tokens.concept[at]!;
    score += weights[here]!;
    classes |= tokens.classes[at]!;
    if (opensClause(tokens, first, at)) score += weights[GATE_OPENERS + here]!;
  }
  for (; classes !== 0; classes &= classes - 1) score += weights[GATE_CLASSES + lowestBit(classes)]!;
  return score;
}
