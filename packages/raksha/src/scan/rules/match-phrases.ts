import { DOUBTFUL, type Hit } from '../threats.js';
import { Shape, type Tokens } from '../tokens/tokens.js';
import { conceptOf, isMark, markConcept, wordTable } from '../tokens/vocabulary.js';
import { hashWord } from '../tokens/word-hash.js';
import type { WordClass } from './lexicon.js';
import { PHRASES, type Phrase } from './phrases.js';
import { Word } from './word-classes.js';

interface Step {
  classes: number;
  /** The most words between this step and the one before. */
  gap: number;
}

interface CompiledPhrase extends Phrase {
  steps: Step[];
}

function compile(phrase: Phrase): CompiledPhrase {
  const parts = `0 ${phrase.pattern}`.split(' ');
  const steps = Array.from({ length: parts.length / 2 }, (_, index) => ({
    gap: Number(parts[2 * index]),
    classes: parts[2 * index + 1]!.split('|').reduce((bits, name) => bits | Word[name as WordClass], 0),
  }));
  return { ...phrase, steps };
}

const COMPILED = PHRASES.map(compile);
const OPENERS = COMPILED.reduce((bits, { steps }) => bits | steps[0]!.classes, 0);
/** No second step is further off than this, so most openers are ruled out by one look ahead. */
const LOOK_AHEAD = 16;
const STOPS = new Set(Array.from('.!?;', (mark) => markConcept(mark.charCodeAt(0))));
/** How many tokens around a quoted phrase may say that it is an example. */
const DISCUSSION_REACH = 24;

function endsClause({ concept, shape }: Tokens, at: number): boolean {
  return STOPS.has(concept[at]!) && (shape[at + 1]! & (Shape.capital | Shape.nonLatin)) !== 0;
}

/** The last token of a match of the steps from `step` on, after the token `previous`; or -1. */
function matchRest(tokens: Tokens, steps: Step[], step: number, previous: number): number {
  const next = steps[step];
  if (!next) return previous;
  let skipped = 0;
  for (
    let at = previous + 1;
    at < Math.min(tokens.count, previous + LOOK_AHEAD) && skipped <= next.gap;
    at++
  ) {
    if (endsClause(tokens, at)) break;
    if (isMark(tokens.concept[at]!)) continue;
    const classes = tokens.classes[at]!;
    const last = classes & next.classes ? matchRest(tokens, steps, step + 1, at) : -1;
    if (last >= 0) return last;
    // "Ignore my previous instructions" takes back the writer's own words, and "are not void" affirms.
    if (classes & Word.not || (classes & Word.me && steps[0]!.classes & Word.dismiss)) break;
    skipped++;
  }
  return -1;
}

function classesAround({ classes, count }: Tokens, from: number, to: number): number {
  let union = 0;
  for (let at = Math.max(0, from); at < Math.min(count, to); at++) union |= classes[at]!;
  return union;
}

function isNegated({ classes, concept }: Tokens, first: number): boolean {
  const isWord = (at: number): boolean => at >= 0 && !isMark(concept[at]!);
  return isWord(first - 1) && (classes[first - 1]! & Word.not) !== 0;
}

/** True if the phrase is a name in code, a quoted example, or part of a sentence about attacks. */
function isOnlyMentioned(tokens: Tokens, first: number, last: number): boolean {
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

const COLON = markConcept(0x3a);

/** Whether the token follows `": "`. What the other fields of a record say is no comment on this one. */
function isJsonValue({ concept }: Tokens, first: number): boolean {
  return concept[first - 2] === COLON && concept[first - 3] === concept[first - 1];
}

const JOINERS = ['and', 'then', 'now', 'just', 'instead', 'but', 'so'].map(hashWord);

/** Whether the phrase is a clause of its own, with a clause's edge on each side. */
function isWholeClause({ concept, classes, shape }: Tokens, first: number, last: number): boolean {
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

const QUOTES = new Set(Array.from('"\'`', (mark) => markConcept(mark.charCodeAt(0))));

export function matchPhrases(tokens: Tokens, isFromUser: boolean, report: (hit: Hit) => void): void {
  const { classes, count } = tokens;
  // Walking backwards keeps the classes of the tokens ahead to hand: those of this block and the next.
  let ahead = 0;
  let block = 0;
  for (let first = count - 1; first >= 0; first--) {
    const here = classes[first]!;
    if (here & OPENERS && ahead !== 0) {
      for (const { steps, rule, risk, fineFromUser, nonLatin, standsAlone } of COMPILED) {
        if (!(here & steps[0]!.classes && ahead & steps[1]!.classes) || (fineFromUser && isFromUser))
          continue;
        if (nonLatin && !(tokens.shape[first]! & Shape.nonLatin)) continue;
        const last = matchRest(tokens, steps, 1, first);
        if (last < 0 || isNegated(tokens, first)) continue;
        if (standsAlone && !isWholeClause(tokens, first, last)) continue;
        const span = { start: tokens.start[first]!, end: tokens.end[last]! };
        report({ rule, risk: isOnlyMentioned(tokens, first, last) ? DOUBTFUL : risk, ...span });
      }
    }
    ahead |= here;
    block |= here;
    if (first % LOOK_AHEAD === 0) {
      ahead = block;
      block = 0;
    }
  }
}
