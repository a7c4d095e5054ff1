import { forEachWord, isStopWord } from '@ojas/core';
import { type Assertion, assertionOf } from '../meaning/assertion.js';
import { type Figure, figuresOf } from '../meaning/figures.js';
import { rarityInEnglish } from '../meaning/related-words.js';
import { isAboutRelative } from '../meaning/relatives.js';
import { splitSpeaker } from '../meaning/speaker.js';
import { wordSet } from '../meaning/word-set.js';
import { senseOf } from './synonyms.js';

const NEGATORS = wordSet(
  'not no never none nobody nothing neither nor without cannot dont doesnt didnt cant wont isnt',
);
const EXCEPTORS = wordSet('except unless excluding');
const TWO_WORD_EXCEPTORS = new Set([
  'apart from',
  'other than',
  'aside from',
  'but not',
  'only on',
  'only if',
  'only when',
]);
const CLAUSE_WORDS = wordSet('but although though however while whereas because so who which');
const PREPOSITIONS = wordSet('of in on at to from by for with as into onto');
/** They change no fact, so a text that adds one still adds nothing. */
const FILLERS = wordSet('really currently still actually please kinda quite longer anymore ever yet');
const PERSONS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    [...wordSet("i i'm i've i'd i'll me my mine user user's")].map((word) => [word, 'I']),
  ),
  ...Object.fromEntries([...wordSet("he he's him his")].map((word) => [word, 'he'])),
  ...Object.fromEntries([...wordSet("she she's her hers")].map((word) => [word, 'she'])),
  ...Object.fromEntries([...wordSet("you you're your")].map((word) => [word, 'you'])),
};
/** With any of these, the rest of the text is not simply claimed to be true now. */
const HEDGE =
  /\b(?:might|maybe|perhaps|possibly|probably|if|whether|(?:plan|hope|want|intend|refuse|fail|use|trie)(?:s|d|ed)? to|(?:planning|hoping|trying) to|considering|pretend\w*|quit|stopped|gave up|former(?:ly)?|ex)\b/i;
const MODAL = /\b(?:can|could|should|must|will|would)\b/g;
/** Signs that are not words, and yet tell "-5" from "5" and "C++" from "C#". */
const SIGN = /[<>=≠≤≥$€£¥₹%+#]|(?<![\w-])[-−](?=\d)|\p{Extended_Pictographic}/gu;
const CLAUSE_BREAK = /[,;:.!?()\n]/;
/** How many content words after "not" it governs, unless the clause ends first. */
const NEGATION_REACH = 6;

/** A word that carries meaning. */
export interface Token {
  root: string;
  kind: 'word' | 'name' | 'number';
  /** 0 to 1: rare words say more. */
  weight: number;
  /** 0 if no negation governs it, and otherwise its distance from one. */
  negation: number;
  /** It is part of an exception, as in "except on Tuesdays". */
  excepted: boolean;
  /** The preposition before it, which shows its role. */
  role: string;
  start: number;
}

/** A text, read for comparison. */
export interface Statement {
  /** Every word and sign in order, apart from case, spacing and sentence punctuation. */
  wording: string;
  tokens: Token[];
  /** Where each root occurs among the tokens. */
  places: Map<string, number[]>;
  figures: Figure[];
  persons: Set<string>;
  speaker: string | undefined;
  isHedged: boolean;
  isAboutRelative: boolean;
  /** It has an English function word, so the English word lists can be trusted with it. */
  isEnglish: boolean;
  /** The tense of its forms of "be", if they all have the same. */
  tense: 'past' | 'present' | undefined;
  /** Its modal verbs and signs, sorted. */
  marks: string[];
  assertion: Assertion | undefined;
}

function kindOf(text: string, root: string, start: number, opensSentence: boolean): Token['kind'] {
  if (/\d/.test(root)) return 'number';
  const initial = text.charAt(start);
  return !opensSentence && initial !== initial.toLowerCase() ? 'name' : 'word';
}

function wordingOf(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[,.!;](?=\s|$)|["“”]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function tenseOf(text: string): Statement['tense'] {
  const isPast = /\b(?:was|were)\b/i.test(text);
  if (isPast === /\b(?:am|is|are|I'm)\b/i.test(text)) return undefined;
  return isPast ? 'past' : 'present';
}

export function readStatement(given: string): Statement {
  // "3pm" and "3 pm" are the same words, as are "3rd" and "3".
  const text = given
    .replace(/\b(\d{1,9})(?:st|nd|rd|th)\b/gi, '$1')
    .replace(/\b(\d{1,9})([a-z]{2,3})\b/gi, '$1 $2');
  const tokens: Token[] = [];
  const places = new Map<string, number[]>();
  const persons = new Set<string>();
  let isEnglish = false;
  let scope = { negation: 0, excepted: false, role: '' };
  let previous = { word: '', end: 0 };

  forEachWord(text, (word, start, end) => {
    const gap = text.slice(previous.end, start);
    const pair = `${previous.word} ${word}`;
    const opensSentence = previous.word === '' || /[.!?\n]/.test(gap);
    previous = { word, end };
    if (CLAUSE_BREAK.test(gap) || CLAUSE_WORDS.has(word)) scope = { negation: 0, excepted: false, role: '' };
    if (Object.hasOwn(PERSONS, word)) persons.add(PERSONS[word] as string);
    isEnglish ||= word === 'i' || (word.length > 1 && isStopWord(word));

    // In "Plan A" or "works at A", the capital is a name and not an article.
    const isLetterName = text[start] === 'A' && word === 'a' && !opensSentence;
    if (EXCEPTORS.has(word) || TWO_WORD_EXCEPTORS.has(pair)) scope.excepted = true;
    else if (NEGATORS.has(word) || word.endsWith("n't")) scope.negation = 1;
    else if (pair === 'not only') scope.negation = 0;
    else if (PREPOSITIONS.has(word)) scope.role = word;
    else if (isLetterName || !(isStopWord(word) || FILLERS.has(word) || Object.hasOwn(PERSONS, word))) {
      const root = senseOf(word);
      const place = tokens.length;
      tokens.push({
        root,
        kind: kindOf(text, root, start, opensSentence),
        weight: rarityInEnglish(root),
        ...scope,
        start,
      });
      if (!places.get(root)?.push(place)) places.set(root, [place]);
      scope.role = '';
      if (scope.negation > 0) scope.negation = (scope.negation + 1) % (NEGATION_REACH + 1);
    }
  });

  const { speaker, body } = splitSpeaker(text);
  return {
    wording: wordingOf(text),
    tokens,
    places,
    figures: figuresOf(text),
    persons,
    speaker,
    isHedged: HEDGE.test(text),
    isAboutRelative: isAboutRelative(body),
    isEnglish,
    tense: tenseOf(text),
    marks: [...new Set([...(text.toLowerCase().match(MODAL) ?? []), ...(text.match(SIGN) ?? [])])].sort(),
    assertion: assertionOf(given),
  };
}

/** Equal for texts that make the same exceptions, and empty for one that makes none. */
export function exceptionOf({ tokens }: Statement): string {
  return [...new Set(tokens.filter(({ excepted }) => excepted).map(({ root }) => root))].sort().join();
}

export function hasDenial({ tokens }: Statement): boolean {
  return tokens.some(({ negation }) => negation > 0);
}
