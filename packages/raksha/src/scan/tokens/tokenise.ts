import { Word } from '../rules/word-classes.js';
import {
  characterTable,
  DIGIT,
  describe,
  FOLDED,
  IN_WORD,
  INVISIBLE,
  MARK,
  NEWLINE,
  SPACE,
  UNSPACED,
} from './characters.js';
import { lookUp, recentWords } from './recent-words.js';
import { Shape, Tokens } from './tokens.js';
import { pushBrokenWord, pushUnknownWord, shapeOfWord } from './unknown-word.js';
import { pushUnspacedWord } from './unspaced-word.js';
import { Concept, markConcept } from './vocabulary.js';
import { EMPTY_HASH, extendHash } from './word-hash.js';

const APOSTROPHE = MARK | 0x27;
const URL_HOST =
  /(?:https?:\/\/|www\.)[\w.-]{0,80}\w|(?:[\w-]{1,40}\.){1,3}(?:com|org|net|io|ai|co|info|xyz|dev|example)\b(?![.@]\w)/iy;
const EMAIL = /[\w.+-]{1,48}@[\w-]{1,40}\.[\w.-]{0,40}[a-z]/iy;

const markConcepts = Uint8Array.from({ length: 0x80 }, (_, code) => markConcept(code));
/** The shape that a mark gives to the two words that it joins. */
const joints = new Uint8Array(0x80);
joints[0x5f] = Shape.inName;
joints[0x2d] = Shape.hyphenated;
joints[0x2e] = joints[0x2f] = joints[0x5c] = Shape.inPath;

const tokens = new Tokens();
const codeBytes = Buffer.from(tokens.codes.buffer);

/** Splits a piece of at most `PIECE_CHARS` into words and marks. The result lasts until the next call. */
export function tokenise(piece: string): Tokens {
  const { codes } = tokens;
  const table = characterTable;
  const length = codeBytes.write(piece, 'utf16le') / 2;
  codes.fill(0x20, length, length + 8);
  tokens.count = 0;
  tokens.mayHoldBlob = false;
  tokens.strangers = [];

  let place: number = Shape.afterSpace | Shape.startsLine;
  let at = 0;
  while (at < length) {
    let entry = table[codes[at]!]!;
    if (entry & IN_WORD) {
      const start = at;
      let hash = EMPTY_HASH;
      const initial = entry;
      let rest = 0;
      for (;;) {
        hash = extendHash(hash, entry & FOLDED);
        // The hot loop of the whole filter.
        while ((entry = table[codes[++at]!]!) & IN_WORD) {
          hash = extendHash(hash, entry & FOLDED);
          rest |= entry;
        }
        if (entry === SPACE || (entry & MARK && entry !== APOSTROPHE)) break;
        const next = resumeWord(at);
        if (next < 0) break;
        at = next;
        entry = describe(codes[at]!);
        rest |= entry & MARK ? 0 : entry;
      }
      const seen = initial | rest;

      let joint = 0;
      if (entry !== SPACE && codes[at + 1]! > 0x20) {
        const end = place & Shape.afterSpace || !isJoined(start) ? pushCompound(piece, start, at, place) : 0;
        if (end > 0) {
          at = end;
          place = 0;
          continue;
        }
        joint = jointAt(at);
      }
      const shape = place | joint | shapeOfWord(seen, rest);
      const word = lookUp(hash);
      const concept = (seen & IN_WORD) === DIGIT ? Concept.number : recentWords[word]!;
      const classes = recentWords[word + 1]!;
      if ((concept | classes) === 0) pushUnknownWord(tokens, start, at, shape, seen, rest);
      else tokens.push(start, at, concept || Concept.unknown, shape, classes);
      place = entry === SPACE ? Shape.afterSpace : joint;
      if (place !== 0) at++;
    } else if (entry === SPACE) {
      place |= Shape.afterSpace;
      at++;
    } else if (entry & MARK) {
      at = pushMark(at, entry, place);
      place = 0;
    } else if (entry === NEWLINE) {
      place |= Shape.afterSpace | (place & Shape.startsLine ? Shape.startsParagraph : Shape.startsLine);
      at++;
    } else if (entry & UNSPACED) {
      at = pushUnspacedWord(tokens, at, place);
      place = 0;
    } else if (entry === INVISIBLE) at++;
    else describe(codes[at]!);
  }
  tokens.concept[tokens.count] = Concept.edge;
  tokens.shape[tokens.count] = Shape.afterSpace | Shape.startsLine;
  tokens.classes[tokens.count] = 0;
  return tokens;
}

function isWordAt(at: number): boolean {
  return (describe(tokens.codes[at]!) & IN_WORD) !== 0;
}

/** Where a word goes on after invisible characters or the apostrophe of "don't"; -1 if it has ended. */
function resumeWord(from: number): number {
  const { codes } = tokens;
  let at = from;
  while (describe(codes[at]!) === INVISIBLE) at++;
  if (isWordAt(at)) return at;
  const isContraction = describe(codes[at]!) === APOSTROPHE && isWordAt(at + 1);
  return isContraction && !(isWordAt(at + 2) && isWordAt(at + 3)) ? at : -1;
}

function jointAt(at: number): number {
  const code = tokens.codes[at]!;
  return code < 0x80 && isWordAt(at + 1) ? joints[code]! : 0;
}

function isJoined(start: number): boolean {
  return tokens.count > 0 && tokens.end[tokens.count - 1] === start - 1 && jointAt(start - 1) !== 0;
}

/** Reads an address, or a word broken by marks, as one token. Returns its end, or 0 if there is none. */
function pushCompound(piece: string, start: number, wordEnd: number, place: number): number {
  if (!isWordAt(wordEnd + 1) && tokens.codes[wordEnd + 1] !== 0x2f) return 0;
  const address =
    mayBeAddress(wordEnd) &&
    EMAIL_OR_URL.find(([pattern]) => {
      pattern.lastIndex = start;
      return pattern.test(piece);
    });
  if (!address) return pushBrokenWord(tokens, start, wordEnd, place);
  const [{ lastIndex: end }, concept] = address;
  tokens.push(start, end, concept, place, Word.address);
  return end;
}

/** An address has a dot or a colon before the next space. */
function mayBeAddress(from: number): boolean {
  const { codes } = tokens;
  for (let at = from; at < from + 96 && codes[at]! > 0x20; at++) {
    if ((codes[at] === 0x2e || codes[at] === 0x3a) && codes[at + 1]! > 0x2e) return true;
  }
  return false;
}

const EMAIL_OR_URL = [
  [EMAIL, Concept.email],
  [URL_HOST, Concept.url],
] as const;

/** A run of one mark, or of any symbols, is one token. */
function pushMark(start: number, entry: number, place: number): number {
  const { codes } = tokens;
  const code = entry & FOLDED;
  let end = start + 1;
  if (code >= 0x80) while (describe(codes[end]!) & MARK && (describe(codes[end]!) & FOLDED) >= 0x80) end++;
  else if (code !== 0x22 && code !== 0x27) while (codes[end] === codes[start]) end++;
  tokens.push(start, end, code < 0x80 ? markConcepts[code]! : Concept.symbol, place, 0);
  return end;
}
