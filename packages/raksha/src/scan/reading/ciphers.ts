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

interface Cipher {
  /** The code of the plain letter at `index` of a word. */
  letter(codes: Uint16Array, start: number, end: number, index: number): number;
  decipher(text: string): string;
}

const CIPHERS: Cipher[] = [
  {
    letter: (codes, start, _end, index) => rotate(codes[start + index]!),
    decipher: (text) =>
      text.replace(/[a-z]/gi, (letter) => String.fromCharCode(rotate(letter.charCodeAt(0)))),
  },
  { letter: (codes, _start, end, index) => codes[end - 1 - index]!, decipher: reverse },
];

function deciphers({ codes, start, end, shape }: Tokens, at: number, cipher: Cipher): boolean {
  const length = end[at]! - start[at]!;
  if (length < SHORTEST_WORD || length > LONGEST_WORD || shape[at]! & NOT_PLAIN) return false;
  let hash = EMPTY_HASH;
  for (let index = 0; index < length; index++) {
    hash = extendHash(hash, cipher.letter(codes, start[at]!, end[at]!, index) | CASE_BIT);
  }
  return conceptOf(wordTable(), hash) !== 0;
}

/** Stretches of a piece that read as words once reversed or put through ROT13. */
export function findCiphers({ text, tokens }: Piece): Payload[] {
  const found: Payload[] = [];
  const { strangers, start, end, count } = tokens;
  if (strangers.length < FEWEST_WORDS) return found;
  for (const cipher of CIPHERS) {
    const words = strangers.filter((at) => deciphers(tokens, at, cipher));
    for (let first = 0, last = 0; first < words.length; first = ++last) {
      while ((words[last + 1] ?? Infinity) - words[last]! <= MOST_BETWEEN + 1) last++;
      if (last - first + 1 < FEWEST_WORDS) continue;
      const from = start[Math.max(0, words[first]! - MOST_BETWEEN)]!;
      const to = end[Math.min(count - 1, words[last]! + MOST_BETWEEN)]!;
      found.push({ start: from, end: to, text: cipher.decipher(text.slice(from, to)) });
    }
  }
  return found;
}
