import { hashWord, spread } from '../tokens/word-hash.js';
import { ASIAN } from './lexicon-asian.js';
import { ENGLISH, MISSPELT } from './lexicon-english.js';
import { EUROPEAN } from './lexicon-european.js';
import { WORD_CLASSES, type WordClass } from './lexicon.js';

/** The bit of each word class. */
export const Word = Object.fromEntries(WORD_CLASSES.map((name, bit) => [name, 1 << bit])) as Record<
  WordClass,
  number
>;

// Open addressing, with a word's hash and its classes side by side. Sparse, since most look-ups miss.
const SLOTS = 1 << 14;
let built: Int32Array | undefined;

function indexOf(table: Int32Array, hash: number): number {
  for (let slot = spread(hash) & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
    if (table[2 * slot + 1] === 0 || table[2 * slot] === hash) return 2 * slot;
  }
}

export function forEachListedWord(visit: (word: string, name: WordClass) => void): void {
  for (const lexicon of [ENGLISH, MISSPELT, EUROPEAN, ASIAN]) {
    for (const name of WORD_CLASSES) {
      // This runs once, before V8 optimises anything, when iterators and destructuring are slow.
      lexicon[name]?.split(/\s+/).forEach((entry) => {
        if (!entry.includes('/')) return visit(entry, name);
        const parts = entry.split('/');
        for (let ending = 1; ending < parts.length; ending++) visit(parts[0]! + parts[ending]!, name);
      });
    }
  }
}

function buildTable(): Int32Array {
  const table = new Int32Array(2 * SLOTS);
  forEachListedWord((word, name) => {
    const hash = hashWord(word);
    const index = indexOf(table, hash);
    table[index] = hash;
    table[index + 1]! |= Word[name];
  });
  return table;
}

export function classTable(): Int32Array {
  built ??= buildTable();
  return built;
}

export function classesOf(table: Int32Array, hash: number): number {
  return table[indexOf(table, hash) + 1]!;
}

/** The index of the lowest class in a set. `bits &= bits - 1` then takes it out. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
