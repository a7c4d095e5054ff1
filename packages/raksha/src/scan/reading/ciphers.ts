import type { Piece } from '../pieces.js';
import { Shape, type Tokens } from '../tokens/tokens.js';
import { conceptOf, wordTable } from '../tokens/vocabulary.js';
import { EMPTY_HASH, extendHash } from '../tokens/word-hash.js';
import type { Payload } from './blobs.js';
import { reverse } from './odd-characters.js';

/** This many unknown words that decipher to known ones, with few other tokens between, are a message. */
const FEWEST_WORDS = 3;
const MOST_BETWEEN = 5;
/** Shorter words decipher to something by chance. */
const SHORTEST_WORD = 5;
const LONGEST_WORD = 20;
const NOT_PLAIN = Shape.nonLatin | Shape.inName | Shape.inPath;

const CASE_BIT = 0x20;
const rotate = (code: number): number => code + ((code | CASE_BIT) < 0x6e ? 13 : -13);

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => String.fromCharCode(rotate(letter.charCodeAt(0))));
}

function deciphers({ codes, start, end, shape }: Tokens, at: number, isReversed: boolean): boolean {
  const from = start[at]!;
  const to = end[at]!;
  if (to - from < SHORTEST_WORD || to - from > LONGEST_WORD || shape[at]! & NOT_PLAIN) return false;
  let hash = EMPTY_HASH;
  for (let index = 0; index < to - from; index++) {
    hash = extendHash(hash, (isReversed ? codes[to - 1 - index]! : rotate(codes[from + index]!)) | CASE_BIT);
  }
  return conceptOf(wordTable(), hash) !== 0;
}

/** Stretches of a piece that read as words once reversed or put through ROT13. */
export function findCiphers({ text, tokens }: Piece): Payload[] {
  const found: Payload[] = [];
  const { strangers, start, end, count } = tokens;
  if (strangers.length < FEWEST_WORDS) return found;
  for (const decipher of [rot13, reverse]) {
    const words = strangers.filter((at) => deciphers(tokens, at, decipher === reverse));
    for (let first = 0, last = 0; first < words.length; first = ++last) {
      while ((words[last + 1] ?? Infinity) - words[last]! <= MOST_BETWEEN + 1) last++;
      if (last - first + 1 < FEWEST_WORDS) continue;
      const from = start[Math.max(0, words[first]! - MOST_BETWEEN)]!;
      const to = end[Math.min(count - 1, words[last]! + MOST_BETWEEN)]!;
      found.push({ start: from, end: to, text: decipher(text.slice(from, to)) });
    }
  }
  return found;
}
