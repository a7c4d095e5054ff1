import { forEachWord, isStopWord, stem } from '@ojas/core';
import { lexicon } from './lexicon.js';

/** How many terms after "not" it surely governs. */
const NEGATION_REACH = 3;
const PHRASE_BREAK = /[,;:.(){}"]/;
const CLAUSE_BREAK = /[;.{}"]/;
const CLAUSE_WORD = /^(?:but|although|though|however|while|whereas|because)$/;
/** "Parking is not available" denies what came before it. */
const DENIES_SUBJECT = /^(?:available|offered|allowed|accepted|provided|supported|included)$/;
const CITATION_WORD = /^(?:passages?|steps?|sources?|documents?|options?)$/;
/** Hyphens after these join one word: "non-stop", "Wi-Fi", "e-mail". */
const SHORT_PREFIX = /\b(non|[a-z]{1,2})-(?=[a-z]{2})/gi;

/** A word that carries meaning. */
export interface Term {
  /** What its forms share: a stem, or a number's value. */
  key: string;
  /** As it was written. */
  text: string;
  /** `framing` words, such as "according" and "summary", need no support. */
  kind: 'word' | 'name' | 'number' | 'framing';
  /** `unclear` is further on in a negated clause, as the C of "has no A, B or C". */
  polarity: 'affirmed' | 'denied' | 'unclear';
}

/** "4.0", "4th", "04" and "four" are one number. */
function numberOf(word: string): string | undefined {
  const digits = /^\d[\d,.]*/.exec(word)?.[0];
  if (digits === undefined) return word === 'one' ? undefined : lexicon().numbers.get(word);
  const value = Number(digits.replaceAll(',', ''));
  return Number.isNaN(value) || digits.length > 15 ? digits : String(value);
}

function isNegator(word: string): boolean {
  return lexicon().negators.has(word) || word.endsWith("n't");
}

function toTerm(word: string, text: string, opensClause: boolean, polarity: Term['polarity']): Term {
  const number = numberOf(word);
  if (number !== undefined) return { key: number, text, kind: 'number', polarity };
  const key = stem(word);
  const capitalised = !opensClause && text[0] !== text[0]?.toLowerCase();
  return {
    key,
    text,
    kind: lexicon().framing.has(key) ? 'framing' : capitalised ? 'name' : 'word',
    polarity,
  };
}

/** The terms of one sentence, in order. A name such as `OutdoorSeating` gives one term for each part. */
export function readTerms(sentence: string): Term[] {
  const text = sentence
    .replaceAll('\\n', ' ')
    .replace(SHORT_PREFIX, '$1')
    .replace(/(?<=[a-z]{3})(?=[A-Z][a-z])/g, ' ');
  const terms: Term[] = [];
  let previous = { word: '', end: 0 };
  /** Counts down from the last negator, and is undefined in a clause that has none. */
  let reach: number | undefined;
  let clauseStart = 0;
  let citing = false;
  forEachWord(text, (word, start, end) => {
    const gap = text.slice(previous.end, start);
    const isListNumber = previous.end === 0 && /^[.)](?: |$)/.test(text.slice(end, end + 2));
    const isLabel = /^\d{1,2}$/.test(word) && (isListNumber || citing);
    citing = CITATION_WORD.test(word) || (citing && (isLabel || word === 'and'));
    if (CLAUSE_BREAK.test(gap) || CLAUSE_WORD.test(word)) {
      reach = undefined;
      clauseStart = terms.length;
    } else if (previous.word === 'rather' || (reach !== undefined && PHRASE_BREAK.test(gap))) reach = 0;
    if (isNegator(previous.word) && DENIES_SUBJECT.test(word)) {
      for (const term of terms.slice(clauseStart)) term.polarity = 'unclear';
      clauseStart = terms.length;
    }

    // "Not only" adds; it does not deny.
    if (word === 'only' && previous.word === 'not') reach = undefined;
    else if (isNegator(word)) reach = NEGATION_REACH;
    else if (!isLabel && (word === 'but' || !isStopWord(word))) {
      const polarity = reach === undefined ? 'affirmed' : reach-- > 0 ? 'denied' : 'unclear';
      terms.push(toTerm(word, text.slice(start, end), terms.length === 0 || gap.includes(':'), polarity));
    }
    previous = { word, end };
  });
  return terms;
}
