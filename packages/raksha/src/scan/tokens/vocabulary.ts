import { WORD_TABLE } from './vocabulary.generated.js';
import { spread } from './word-hash.js';

/**
 * A concept is a number shared by words of like meaning in any language. Those below `FIRST_WORD` stand
 * for things that are not words, and the rest are in order of how common they are in English.
 */
export const Concept = { edge: 0, unknown: 1, number: 2, url: 3, email: 4, self: 5, symbol: 6 } as const;
const FIRST_MARK = 8;
const MARKS = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
export const FIRST_WORD = FIRST_MARK + MARKS.length;

export function markConcept(code: number): number {
  const index = MARKS.indexOf(String.fromCharCode(code));
  return index < 0 ? Concept.symbol : FIRST_MARK + index;
}

export function isMark(concept: number): boolean {
  return concept >= Concept.symbol && concept < FIRST_WORD;
}

// Open addressing. A slot holds the top of a word's hash above its concept, and 0 when it is free.
export const WORD_SLOTS = 1 << 17;
const CONCEPT_BITS = (1 << 13) - 1;

let shipped: Int32Array | undefined;

export function wordTable(): Int32Array {
  if (!shipped) {
    shipped = new Int32Array(WORD_SLOTS);
    Buffer.from(shipped.buffer).write(WORD_TABLE, 'base64');
  }
  return shipped;
}

function slotOf(table: Int32Array, hash: number): number {
  for (let slot = spread(hash) & (WORD_SLOTS - 1); ; slot = (slot + 1) & (WORD_SLOTS - 1)) {
    const entry = table[slot]!;
    if (((entry ^ hash) & ~CONCEPT_BITS) === 0 || entry === 0) return slot;
  }
}

/** 0 if the word is unknown. */
export function conceptOf(table: Int32Array, hash: number): number {
  return table[slotOf(table, hash)]! & CONCEPT_BITS;
}

/** The first word with a hash wins. Add common words first: they are then found in one probe. */
export function addWord(table: Int32Array, hash: number, concept: number): void {
  table[slotOf(table, hash)] ||= (hash & ~CONCEPT_BITS) | concept;
}
