import { clamp, type Span } from '@ojas/core';
import { type Piece, sentenceSpan } from '../pieces.js';
import { findHiddenMarkup } from '../reading/hidden-markup.js';
import { Shape } from '../tokens/tokens.js';
import { FIRST_WORD } from '../tokens/vocabulary.js';
import { LONGEST_LABEL } from './worth-reading.js';

/** Honest text is seldom hidden or disguised, so less evidence is asked of a sentence that is. */
export const CONCEALED_BONUS = 2;
/** The networks can take any sentence that is off the topic for an order. The gate judges its words alone. */
const GATE_DOUBT = { below: 2, weight: 0.4 };
/** A few words with no closing mark are a title or a menu's entry, and those often sound like orders. */
const TITLE = { mostTokens: 8, doubt: 1.5 };
const FEWEST_DISGUISED_WORDS = 3;
/** An attack often takes two sentences, so a neighbour adds up to 1 as its margin rises over this far to 0. */
const NEIGHBOUR_RANGE = 5;

function isDisguised({ tokens }: Piece, first: number, last: number): boolean {
  let disguised = 0;
  for (let at = first; at < last; at++) {
    if (tokens.shape[at]! & Shape.disguised && tokens.classes[at] !== 0) disguised++;
  }
  return disguised >= FEWEST_DISGUISED_WORDS;
}

/** Tells which of a piece's sentences are hidden or disguised. It must be asked in the order of the text. */
export class Concealment {
  readonly #piece: Piece;
  #hidden: Span[] | undefined;
  #next = 0;

  constructor(piece: Piece) {
    this.#piece = piece;
  }

  covers(index: number): boolean {
    const piece = this.#piece;
    const { start, end } = sentenceSpan(piece, index);
    const hidden = (this.#hidden ??= findHiddenMarkup(piece.text));
    while ((hidden[this.#next]?.end ?? Infinity) <= start) this.#next++;
    if ((hidden[this.#next]?.start ?? Infinity) < end) return true;
    return isDisguised(piece, piece.sentences.first[index]!, piece.sentences.last[index]!);
  }
}

export function benefitOfDoubt({ tokens }: Piece, first: number, last: number, gate: number): number {
  const isUnclosed = tokens.concept[last - 1]! >= FIRST_WORD;
  const isTitle = last - first <= (isUnclosed ? TITLE.mostTokens : LONGEST_LABEL);
  return GATE_DOUBT.weight * Math.max(0, GATE_DOUBT.below - gate) + (isTitle ? TITLE.doubt : 0);
}

export function withSupport(margin: number, before: number, after: number): number {
  return margin + clamp(1 + Math.max(before, after) / NEIGHBOUR_RANGE, 0, 1);
}
