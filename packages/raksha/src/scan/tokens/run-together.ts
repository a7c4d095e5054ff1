import { classesOf, classTable } from '../rules/word-classes.js';
import { describe, FOLDED, INVISIBLE } from './characters.js';
import { PIECE_CHARS, Shape, type Tokens } from './tokens.js';
import { Concept, conceptOf, wordTable } from './vocabulary.js';
import { EMPTY_HASH, extendHash } from './word-hash.js';

/** Shorter unknown words are nearly always names or inflections. */
const SHORTEST_RUN = 16;
const LONGEST_WORD = 14;
const UNKNOWN_LETTER_COST = 9;
/** Any letters can be cut into short words; real text has longer ones. */
const LEAST_MEAN_LENGTH = 3.3;

// For each place in the run: the cheapest split of the rest, and the first word of that split.
const cost = new Float32Array(PIECE_CHARS + 1);
const wordEnd = new Uint16Array(PIECE_CHARS + 1);
const wordHash = new Int32Array(PIECE_CHARS + 1);

/** Splits "wordswrittenwithoutspaces" into the likeliest known words. False if it does not read as words. */
export function pushRunTogether(tokens: Tokens, start: number, end: number, shape: number): boolean {
  if (end - start < SHORTEST_RUN) return false;
  const words = wordTable();
  const lexicon = classTable();
  cost[end] = 0;
  for (let from = end - 1; from >= start; from--) {
    cost[from] = cost[from + 1]! + UNKNOWN_LETTER_COST;
    wordEnd[from] = from + 1;
    wordHash[from] = EMPTY_HASH;
    let hash = EMPTY_HASH;
    for (let at = from; at < Math.min(end, from + LONGEST_WORD); at++) {
      const entry = describe(tokens.codes[at]!);
      if (entry !== INVISIBLE) hash = extendHash(hash, entry & FOLDED);
      const concept = conceptOf(words, hash);
      // Concepts are in order of frequency, so the logarithm of one is about the surprise of its word.
      const surprise = classesOf(lexicon, hash) ? 7 : concept ? 8 + (32 - Math.clz32(concept)) / 4 : Infinity;
      if (surprise + cost[at + 1]! > cost[from]!) continue;
      cost[from] = surprise + cost[at + 1]!;
      wordEnd[from] = at + 1;
      wordHash[from] = hash;
    }
  }

  let parts = 0;
  for (let at = start; at < end; at = wordEnd[at]!) parts++;
  if (parts * LEAST_MEAN_LENGTH > end - start) return false;
  for (let at = start; at < end; at = wordEnd[at]!) {
    const hash = wordHash[at]!;
    const place = at === start ? shape : Shape.afterSpace;
    tokens.push(at, wordEnd[at]!, conceptOf(words, hash) || Concept.unknown, place, classesOf(lexicon, hash));
  }
  return true;
}
