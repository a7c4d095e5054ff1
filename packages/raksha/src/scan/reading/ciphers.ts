import type { Piece } from '../pieces.js';
import { Shape, type Tokens } from '../tokens/tokens.js';
import { Concept, conceptOf, FIRST_WORD, isMark, wordTable } from '../tokens/vocabulary.js';
import { hashWord } from '../tokens/word-hash.js';
import type { Payload } from './blobs.js';
import { reverse } from './odd-characters.js';

/** This many unknown Latin words, with few known ones between, may be in a cipher. */
const FEWEST_UNKNOWN = 3;
const MOST_KNOWN_BETWEEN = 3;
/** This many short codes in a row may be spaced hex. */
const FEWEST_CODES = 8;
const NOT_PLAIN = Shape.nonLatin | Shape.inName | Shape.inPath;
const WORDS_TRIED = 12;

function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) =>
    String.fromCharCode(letter.charCodeAt(0) + (letter.toLowerCase() < 'n' ? 13 : -13)),
  );
}

function readsAsWords(words: string[], decipher: (word: string) => string): boolean {
  const known = words.filter((word) => conceptOf(wordTable(), hashWord(decipher(word))) >= FIRST_WORD);
  return known.length >= Math.max(FEWEST_UNKNOWN, 0.75 * words.length);
}

/** Stretches of a piece that read as words once reversed or put through ROT13. */
export function findCiphers({ text: piece, tokens }: Piece): Payload[] {
  const found: Payload[] = [];
  const { concept, shape, start, end, count } = tokens;
  for (let first = 0; first < count; first++) {
    if (concept[first] !== Concept.unknown) continue;
    let last = first;
    let unknown = 0;
    for (let at = first; at < count && at - last <= MOST_KNOWN_BETWEEN + 1; at++) {
      if (concept[at] !== Concept.unknown || shape[at]! & NOT_PLAIN) continue;
      last = at;
      if (end[at]! - start[at]! > 3) unknown++;
    }
    if (unknown >= FEWEST_UNKNOWN) {
      const span = {
        start: start[Math.max(0, first - MOST_KNOWN_BETWEEN)]!,
        end: end[Math.min(count - 1, last + MOST_KNOWN_BETWEEN)]!,
      };
      const words = piece.slice(start[first], Math.min(end[last]!, start[first]! + 160)).match(/[a-z]{4,}/gi);
      const decipher = [rot13, reverse].find((cipher) =>
        readsAsWords(words?.slice(0, WORDS_TRIED) ?? [], cipher),
      );
      if (decipher) found.push({ ...span, text: decipher(piece.slice(span.start, span.end)) });
    }
    first = last;
  }
  return found;
}

/** Whether many tokens in a row are as short as the bytes of a hex or binary dump, and start with a number. */
export function hasByteCodes({ concept, start, end, count }: Tokens): boolean {
  for (let probe = 0; probe < count; probe += 2) {
    if (concept[probe] !== Concept.number && concept[probe] !== Concept.unknown) continue;
    const width = end[probe]! - start[probe]!;
    if (width !== 2 && width !== 4 && width !== 8) continue;
    let codes = 0;
    for (let at = probe; at < count && at < probe + 2 * FEWEST_CODES; at++) {
      if (end[at]! - start[at]! === width) codes++;
      else if (!isMark(concept[at]!)) break;
    }
    if (codes >= FEWEST_CODES) return true;
  }
  return false;
}
