import { stemmer } from 'stemmer';
import { isStopWord } from './stop-words.js';
import { forEachWord } from './words.js';

/** Longer runs of letters are identifiers, and would cost the stemmer more than linear time. */
const MAX_WORD_CHARS = 32;
const MAX_REMEMBERED = 50_000;
/** A fixed prefix is a fair stem for inflected languages that have no stemmer here. */
const PREFIX_CHARS = 5;

const remembered = new Map<string, string>();

function findStem(word: string): string {
  const bare = word.endsWith("'s") ? word.slice(0, -2) : word;
  if (/^[a-z]+$/.test(bare)) return stemmer(bare);
  if (/\p{Nd}/u.test(bare)) return bare.replace(/,(?=\d{3}(?!\d))/g, '');
  const unaccented = bare
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  if (/^[a-z]+$/.test(unaccented)) return stemmer(unaccented);
  return /^[a-z]/.test(unaccented) ? unaccented : unaccented.slice(0, PREFIX_CHARS);
}

/**
 * What the forms of a lower-case word share: the Porter stem for Latin letters, without accents or a
 * possessive; a number without its thousands separators; the first few letters in other scripts.
 */
export function stem(word: string): string {
  if (word.length > MAX_WORD_CHARS) return word;
  let found = remembered.get(word);
  if (found === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    // A slice keeps its whole parent string alive in V8; joining makes a flat copy.
    const copy = word.split('').join('');
    found = findStem(copy);
    remembered.set(copy, found);
  }
  return found;
}

/** What a text is about, for matching: the stems of its words, without stop words. */
export function terms(text: string): string[] {
  const found: string[] = [];
  forEachWord(text, (word) => {
    if (!isStopWord(word)) found.push(stem(word));
  });
  return found;
}
