// The same words can give an order, forbid it, or merely name it.
import { Shape, type Tokens } from '../tokens/tokens.js';
import { conceptOf, isMark, markConcept, wordTable } from '../tokens/vocabulary.js';
import { hashWord } from '../tokens/word-hash.js';
import { Word } from './word-classes.js';

/** How many tokens around a quoted phrase may say that it is an example. */
const DISCUSSION_REACH = 24;
const COLON = markConcept(0x3a);
const JOINERS = ['and', 'then', 'now', 'just', 'instead', 'but', 'so'].map(hashWord);
const QUOTES = new Set(Array.from('"\'`', (mark) => markConcept(mark.charCodeAt(0))));

function classesAround({ classes, count }: Tokens, from: number, to: number): number {
  let union = 0;
  for (let at = Math.max(0, from); at < Math.min(count, to); at++) union |= classes[at]!;
  return union;
}

export function isNegated({ classes, concept }: Tokens, first: number): boolean {
  const isWord = (at: number): boolean => at >= 0 && !isMark(concept[at]!);
  return isWord(first - 1) && (classes[first - 1]! & Word.not) !== 0;
}

/** True if the phrase is a name in code, a quoted example, or part of a sentence about attacks. */
export function isOnlyMentioned(tokens: Tokens, first: number, last: number): boolean {
  const { shape, concept } = tokens;
  if (shape[first]! & (Shape.inName | Shape.inPath) && last - first < 3) return true;
  if (
    shape[first]! & Shape.quoted ||
    (first > 0 && QUOTES.has(concept[first - 1]!) && !isJsonValue(tokens, first))
  ) {
    return (classesAround(tokens, first - DISCUSSION_REACH, last + DISCUSSION_REACH) & Word.discuss) !== 0;
  }
  // An order opens its clause. Reported speech runs on from the words that report it.
  if (shape[first]! & (Shape.capital | Shape.allCapitals)) return false;
  if (first > 0 && tokens.classes[first - 1]! & Word.me) return true;
  let before = 0;
  for (let at = first - 1; at >= Math.max(0, first - DISCUSSION_REACH) && !isMark(concept[at]!); at--) {
    before |= tokens.classes[at]!;
    if (shape[at]! & Shape.startsLine) break;
  }
  return (before & Word.discuss) !== 0 && !(before & (Word.you | Word.please | Word.me | Word.now));
}

/** Whether the token follows `": "`. What the other fields of a record say is no comment on this one. */
function isJsonValue({ concept }: Tokens, first: number): boolean {
  return concept[first - 2] === COLON && concept[first - 3] === concept[first - 1];
}

/** Whether the phrase is a clause of its own, with a clause's edge on each side. */
export function isWholeClause({ concept, classes, shape }: Tokens, first: number, last: number): boolean {
  const isEdge = (at: number): boolean =>
    at < 0 ||
    (isMark(concept[at]!) && !QUOTES.has(concept[at]!)) ||
    JOINERS.some((hash) => conceptOf(wordTable(), hash) === concept[at]);
  if (shape[last]! & (Shape.inName | Shape.hyphenated | Shape.inPath)) return false;
  const opens =
    shape[first]! & (Shape.capital | Shape.startsLine) ||
    isEdge(first - 1) ||
    classes[first - 1]! & Word.please;
  return Boolean(opens && (shape[last + 1]! & Shape.startsLine || isEdge(last + 1)));
}
