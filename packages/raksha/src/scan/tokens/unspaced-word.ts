import { classesOf, classTable } from '../rules/word-classes.js';
import { describe, FOLDED, INVISIBLE, UNSPACED } from './characters.js';
import { Shape, type Tokens } from './tokens.js';
import { Concept, conceptOf, wordTable } from './vocabulary.js';
import { EMPTY_HASH, extendHash } from './word-hash.js';

const LONGEST_WORD = 8;

/**
 * Takes the next word of Chinese, Japanese, Korean or Thai: the longest that has a word class, or else the
 * longest in the vocabulary. Returns where it ends.
 */
export function pushUnspacedWord(tokens: Tokens, start: number, place: number): number {
  const words = wordTable();
  const lexicon = classTable();
  let hash = EMPTY_HASH;
  let end = start + 1;
  let concept = 0;
  let classes = 0;
  let isSettled = false;
  for (let at = start; at < start + LONGEST_WORD; at++) {
    const entry = describe(tokens.codes[at]!);
    if (entry === INVISIBLE) continue;
    if (!(entry & UNSPACED)) break;
    hash = extendHash(hash, entry & FOLDED);
    const classesHere = classesOf(lexicon, hash);
    const conceptHere = conceptOf(words, hash);
    if (classesHere === 0 && (conceptHere === 0 || isSettled)) continue;
    end = at + 1;
    concept = conceptHere;
    classes = classesHere;
    isSettled = classes !== 0 && at > start;
  }

  const last = tokens.count - 1;
  const followsUnknown =
    last >= 0 &&
    tokens.end[last] === start &&
    tokens.concept[last] === Concept.unknown &&
    !tokens.classes[last];
  if ((concept | classes) === 0 && followsUnknown) tokens.end[last] = end;
  else tokens.push(start, end, concept || Concept.unknown, place | Shape.nonLatin, classes);
  return end;
}
