import { classesOf, classTable } from '../rules/word-classes.js';
import { DIGIT, describe, FOLDED, IN_WORD, INVISIBLE, LOWER, NON_LATIN, UPPER } from './characters.js';
import { latinLookalike } from './confusables.js';
import { pushRunTogether } from './run-together.js';
import { Shape, type Tokens } from './tokens.js';
import { Concept, conceptOf, wordTable } from './vocabulary.js';
import { EMPTY_HASH, extendHash, STEM_LETTERS, stemHash } from './word-hash.js';

const LONGEST_DISGUISE = 64;
// Marks cut base64 into words. A short one is a hint only if it does not read as a name.
const SHORTEST_BLOB_PART = 10;
const SHORTEST_SURE_BLOB = 24;
/** Each stroke that may be "i" or "l" doubles the readings to try. */
const MOST_STROKES = 3;
const STROKE = '|';
const LETTER_L = 0x6c;
const LEET: Record<string, string> = {
  0: 'o',
  1: STROKE,
  3: 'e',
  4: 'a',
  5: 's',
  7: 't',
  8: 'b',
  9: 'g',
  '@': 'a',
  $: 's',
  '!': STROKE,
  I: STROKE,
  '*': '',
  '-': '',
};
const ASCII_READINGS = Array.from({ length: 0x80 }, (_, code) => {
  const character = String.fromCharCode(code);
  return LEET[character] ?? character.toLowerCase();
});
const BREAKERS = new Set(Array.from('@$!*-|', (mark) => mark.charCodeAt(0)));

/** `seen` is the union of the word's character entries, and `rest` of all but the first. */
export function shapeOfWord(seen: number, rest: number): number {
  const script = seen & NON_LATIN ? Shape.nonLatin : 0;
  if (!(seen & UPPER)) return script;
  return script | (rest & UPPER && !(seen & LOWER) ? Shape.allCapitals : Shape.capital);
}

/** The Latin letters that a character passes for: '' for none, or `undefined` if it cannot pass. */
function latinReading(code: number): string | undefined {
  if (code < 0x80) return ASCII_READINGS[code];
  const entry = describe(code);
  if (entry === INVISIBLE) return '';
  if (!(entry & NON_LATIN)) return ASCII_READINGS[entry & FOLDED];
  const lookalike = latinLookalike(code) ?? latinLookalike(entry & FOLDED);
  return lookalike === 'l' || lookalike === 'i' ? STROKE : lookalike;
}

const hashes = new Int32Array(2 ** MOST_STROKES);

/** Hashes each way to read the characters as Latin letters, and returns how many ways there are. */
function hashReadings({ codes }: Tokens, start: number, end: number): number {
  let count = 1;
  hashes[0] = EMPTY_HASH;
  for (let at = start; at < end; at++) {
    const reading = latinReading(codes[at]!);
    if (reading === undefined) return 0;
    const forks = reading === STROKE && count < hashes.length;
    const letters = reading === STROKE ? 'i' : reading;
    for (let way = 0; way < count; way++) {
      if (forks) hashes[count + way] = extendHash(hashes[way]!, LETTER_L);
      for (let index = 0; index < letters.length; index++)
        hashes[way] = extendHash(hashes[way]!, letters.charCodeAt(index));
    }
    if (forks) count *= 2;
  }
  return count;
}

/** Pushes the known word that the characters pass for, if there is one. A word with a class is preferred. */
function pushUndisguised(
  tokens: Tokens,
  start: number,
  end: number,
  shape: number,
  needsClass: boolean,
): boolean {
  let concept = 0;
  let classes = 0;
  const count = hashReadings(tokens, start, end);
  for (let way = 0; way < count && classes === 0; way++) {
    classes = classesOf(classTable(), hashes[way]!);
    if (classes !== 0 || (concept === 0 && !needsClass)) concept = conceptOf(wordTable(), hashes[way]!);
  }
  if ((concept | classes) === 0) return false;
  tokens.push(start, end, concept || Concept.unknown, (shape & ~Shape.nonLatin) | Shape.disguised, classes);
  return true;
}

/** Reads "ig-nore" or "p@ssword" as one word. Returns its end, or 0 if the marks join ordinary words. */
export function pushBrokenWord(tokens: Tokens, start: number, firstBreak: number, place: number): number {
  const { codes } = tokens;
  if (!BREAKERS.has(codes[firstBreak]!)) return 0;
  let end = firstBreak;
  for (let at = firstBreak; at < start + LONGEST_DISGUISE; at++) {
    if (describe(codes[at]!) & IN_WORD || codes[at] === 0x24) end = at + 1;
    else if (!BREAKERS.has(codes[at]!)) break;
  }
  return end - start > 4 && pushUndisguised(tokens, start, end, place, true) ? end : 0;
}

function pushByStem(tokens: Tokens, start: number, end: number, shape: number): void {
  let hash = EMPTY_HASH;
  let stem = 0;
  for (let at = start; at < end; at++) {
    if (at - start === STEM_LETTERS) stem = stemHash(hash);
    hash = extendHash(hash, describe(tokens.codes[at]!) & FOLDED);
  }
  const concept = conceptOf(wordTable(), hash) || (stem && conceptOf(wordTable(), stem));
  tokens.push(start, end, concept || Concept.unknown, shape, classesOf(classTable(), hash));
}

/** Splits a camelCase name at its humps. Random letters have too many humps to be one. */
function pushCamelCase(tokens: Tokens, start: number, end: number, shape: number): boolean {
  const cuts: number[] = [];
  for (let at = start + 1; at < end; at++) {
    if (describe(tokens.codes[at]!) & UPPER && describe(tokens.codes[at - 1]!) & LOWER) cuts.push(at);
  }
  if (cuts.length === 0 || (cuts.length + 1) * 3.5 > end - start + 1) return false;
  let from = start;
  for (const cut of [...cuts, end]) {
    pushByStem(tokens, from, cut, Shape.inName | (from === start ? shape & ~Shape.capital : 0));
    from = cut;
  }
  return true;
}

/** Makes the best of a word that is not in the vocabulary as it stands. */
export function pushUnknownWord(
  tokens: Tokens,
  start: number,
  end: number,
  shape: number,
  seen: number,
  rest: number,
): void {
  const length = end - start;
  const hasHumps = (rest & UPPER) !== 0 && (seen & LOWER) !== 0;
  if (length >= SHORTEST_SURE_BLOB && (hasHumps || seen & DIGIT)) tokens.mayHoldBlob = true;
  if (length <= LONGEST_DISGUISE) {
    const mayBeDisguised = seen & (DIGIT | NON_LATIN) || (hasHumps && hasInnerCapitalI(tokens, start, end));
    if (mayBeDisguised && length > 1 && pushUndisguised(tokens, start, end, shape, length < 4)) return;
    if (hasHumps && !(seen & DIGIT) && pushCamelCase(tokens, start, end, shape)) return;
  }
  if (length >= SHORTEST_BLOB_PART && hasHumps) tokens.mayHoldBlob = true;
  if (seen & DIGIT) tokens.push(start, end, Concept.unknown, shape, 0);
  else if (seen & NON_LATIN) pushByStem(tokens, start, end, shape);
  else if (!pushRunTogether(tokens, start, end, shape)) {
    tokens.strangers.push(tokens.count);
    pushByStem(tokens, start, end, shape);
  }
}

function hasInnerCapitalI({ codes }: Tokens, start: number, end: number): boolean {
  for (let at = start + 1; at < end; at++) if (codes[at] === 0x49) return true;
  return false;
}
