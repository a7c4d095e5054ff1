import { classesOf, classTable } from '../rules/word-classes.js';
import { conceptOf, wordTable } from './vocabulary.js';
import { spread } from './word-hash.js';

// The two word tables are too big for the processor's fastest caches, so the latest look-ups are kept in a
// small one. An entry is three numbers: a word's hash, its concept and its classes.
const ENTRIES = 8192;
export const recentWords = new Int32Array(3 * ENTRIES);

/** The index in `recentWords` of the word's concept. Its classes follow. */
export function lookUp(hash: number): number {
  const index = 3 * (spread(hash) & (ENTRIES - 1));
  if (recentWords[index] !== hash) {
    recentWords[index] = hash;
    recentWords[index + 1] = conceptOf(wordTable(), hash);
    recentWords[index + 2] = classesOf(classTable(), hash);
  }
  return index + 1;
}
