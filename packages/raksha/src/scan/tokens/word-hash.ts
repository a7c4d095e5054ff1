import { describe, FOLDED, INVISIBLE } from './characters.js';

// FNV-1a over folded code units. The tables hold only these hashes, never the words.
export const EMPTY_HASH = 0x811c9dc5 | 0;

export function extendHash(hash: number, folded: number): number {
  return Math.imul(hash ^ folded, 0x01000193);
}

/** FNV's low bits depend only on the low bits of each character, and the tables are indexed by them. */
export function spread(hash: number): number {
  return hash ^ (hash >>> 15);
}

export function hashWord(word: string): number {
  let hash = EMPTY_HASH;
  for (let at = 0; at < word.length; at++) {
    const entry = describe(word.charCodeAt(at));
    if (entry !== INVISIBLE) hash = extendHash(hash, entry & FOLDED);
  }
  return hash;
}

/** An unknown word falls back on the commonest known word that starts with the same few letters. */
export const STEM_LETTERS = 5;

export function stemHash(hashOfFirstLetters: number): number {
  return extendHash(hashOfFirstLetters, 0x2a);
}
