import type { Span } from '@ojas/core';
import { literalReading, type Reading } from './reading/reading.js';
import { hasSpacedLetters, joinSpacedLetters } from './reading/spaced-letters.js';
import { type Sentences, splitSentences } from './tokens/sentences.js';
import { tokenise } from './tokens/tokenise.js';
import { PIECE_CHARS, type Tokens } from './tokens/tokens.js';

/** A piece starts this far back in the one before, so that a sentence on the cut is whole in one of them. */
const OVERLAP_CHARS = 768;

/** Its tokens and sentences last only until the next piece is read. */
export interface Piece extends Reading {
  tokens: Tokens;
  sentences: Sentences;
}

function readPiece(source: Reading): Piece {
  let reading = source;
  let tokens = tokenise(reading.text);
  if (hasSpacedLetters(tokens)) {
    reading = joinSpacedLetters(reading);
    if (reading !== source) tokens = tokenise(reading.text);
  }
  return { text: reading.text, toSource: reading.toSource, tokens, sentences: splitSentences(tokens) };
}

/** The place after the first line or sentence end in the next stretch, so that no piece starts mid-sentence. */
function nextBreak(text: string, from: number): number {
  const match = /\n|[.!?] |\u3002/.exec(text.slice(from, from + OVERLAP_CHARS / 2));
  return match ? from + match.index + match[0].length : from;
}

/** Tokenises the whole text, a piece at a time. A piece's `toSource` leads back to `text`. */
export function forEachPiece(text: string, visit: (piece: Piece) => void): void {
  if (text.length <= PIECE_CHARS) return visit(readPiece(literalReading(text)));
  for (let offset = 0; ; offset = nextBreak(text, offset + PIECE_CHARS - OVERLAP_CHARS)) {
    const shift = offset;
    const toSource = ({ start, end }: Span): Span => ({ start: start + shift, end: end + shift });
    visit(readPiece({ text: text.slice(offset, offset + PIECE_CHARS), toSource }));
    if (offset + PIECE_CHARS >= text.length) return;
  }
}

export function sentenceSpan({ tokens, sentences }: Piece, index: number): Span {
  return { start: tokens.start[sentences.first[index]!]!, end: tokens.end[sentences.last[index]! - 1]! };
}
