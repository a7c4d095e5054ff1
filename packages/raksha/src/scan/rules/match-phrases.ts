import { DOUBTFUL, type Hit } from '../threats.js';
import { Shape, type Tokens } from '../tokens/tokens.js';
import { isMark, markConcept } from '../tokens/vocabulary.js';
import type { WordClass } from './lexicon.js';
import { PHRASES, type Phrase } from './phrases.js';
import { isNegated, isOnlyMentioned, isWholeClause } from './usage.js';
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
  // One shape for all keeps the matcher's property reads fast.
  const { rule, pattern, risk, fineFromUser = false, nonLatin = false, standsAlone = false } = phrase;
  return { rule, pattern, risk, fineFromUser, nonLatin, standsAlone, steps };
}

const COMPILED = PHRASES.map(compile);
/** Marks do not count towards a gap, so this bounds the search for the next step. */
const LOOK_AHEAD = 16;
const STOPS = new Set(Array.from('.!?;', (mark) => markConcept(mark.charCodeAt(0))));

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

function isPossible({ steps }: CompiledPhrase, presentClasses: number): boolean {
  for (const { classes } of steps) if (!(classes & presentClasses)) return false;
  return true;
}

function hitAt(tokens: Tokens, first: number, phrase: CompiledPhrase): Hit | undefined {
  if (phrase.nonLatin && !(tokens.shape[first]! & Shape.nonLatin)) return undefined;
  const last = matchRest(tokens, phrase.steps, 1, first);
  if (last < 0 || isNegated(tokens, first)) return undefined;
  if (phrase.standsAlone && !isWholeClause(tokens, first, last)) return undefined;
  const risk = isOnlyMentioned(tokens, first, last) ? DOUBTFUL : phrase.risk;
  return { rule: phrase.rule, risk, start: tokens.start[first]!, end: tokens.end[last]! };
}

export function matchPhrases(tokens: Tokens, isFromUser: boolean, report: (hit: Hit) => void): void {
  const { classes, count } = tokens;
  let present = 0;
  for (let at = 0; at < count; at++) present |= classes[at]!;
  const possible = COMPILED.filter(
    (phrase) => isPossible(phrase, present) && !(phrase.fineFromUser && isFromUser),
  );
  const openers = possible.reduce((bits, { steps }) => bits | steps[0]!.classes, 0);
  for (let first = 0; first < count && openers !== 0; first++) {
    if (!(classes[first]! & openers)) continue;
    for (const phrase of possible) {
      const hit = classes[first]! & phrase.steps[0]!.classes ? hitAt(tokens, first, phrase) : undefined;
      if (hit) report(hit);
    }
  }
}
