import { isStopWord, sentences, stem, terms, words } from '@ojas/core';
import { type Figure, figuresOf } from './figures.js';
import { rootOf } from './root.js';
import { splitSpeaker, type Utterance } from './speaker.js';
import { wordSet } from './word-set.js';

/** A text that says one simple thing, such as "I work at Acme" or "The deadline is Friday". */
export interface Assertion {
  /** Whom or what it is about. The speaker is `user`, unless the text names one. */
  subject: readonly string[];
  /** The subject, and what about it is stated. */
  matter: string;
  value: readonly string[];
  /** The matter has one value at a time, or the text says that the value has changed. */
  exclusive: boolean;
  denied: boolean;
  /** It has a word such as "now" or "instead". */
  saysChanged: boolean;
  /** Its value is capitalised. "I work at night" does not end "I work at Acme". */
  namesValue: boolean;
  /** "My budget is tight" does not end "My budget is $500". */
  hasFigure: boolean;
  /** What an amount holds for, as in "$5 in Paris" or "100 per day". Empty if it does not say. */
  scope: string;
}

/** A longer text says other things too, and an update of one of them does not replace it. */
const MAX_CHARS = 160;
const MAX_SUBJECT_WORDS = 6;
const MAX_VALUE_WORDS = 8;

const CONTRACTIONS: readonly [RegExp, string][] = [
  [/\bi'm\b/g, 'i am'],
  [/'re\b/g, ' are'],
  [/'ve\b/g, ' have'],
  [/n't\b/g, ' not'],
];
const CHANGE =
  /\b(?:now|nowadays|these days|currently|actually|instead|any ?more|recently|just|new(?= \w+ is))\b/g;
const DENIAL = /\b(?:(?:do|does) not|no longer|not|never)\b/g;
/** An addition, a guess, a condition, the past or a second clause: none of them is a plain update. */
const NOT_PLAIN =
  /\b(?:also|too|as well|another|sometimes|might|maybe|may(?! \d)|could|would|will|if|unless|except|when|used to|want|wants|hope|think|thinks|said|says|and|but|or|because|who|which|that)\b/;
const ONESELF = /^(?:i|my|user|user's)$/;
const NOT_A_SUBJECT = wordSet('it this that there he she they what here one');

/** Each phrase with the relation that it states, and whether that has one value at a time. */
const RELATIONS: readonly [phrase: string, relation: string | undefined, exclusive: boolean][] = [
  [
    '(?:works?|(?:am|is|are) (?:working|employed)|started working|started a (?:new )?job) (?:at|for)(?! (?:night|weekends?|free|fun|now)$)',
    'employer',
    true,
  ],
  ['(?:works?|(?:am|is|are) working) as', 'job', true],
  [
    '(?:lives?|(?:am|is|are) (?:living|based|located)) in|(?:(?:have|has) )?(?:moved|relocated) to',
    'place',
    true,
  ],
  ['(?:am|is) married to', 'spouse', true],
  ['reports? to', 'manager', true],
  [
    '(?:(?:has|have) been |was |were |has |have )?(?:changed|updated|increased|decreased|raised|lowered|rescheduled|postponed|set) to',
    'be',
    true,
  ],
  ['(?:have |has )?switched to', 'us', true],
  ['costs?|weighs?|earns?|expires?(?: on| in)?|(?:runs?|listens?) on port', undefined, true],
  [
    'uses?|prefers?|drives?|likes?|loves?|eats?|drinks?|owns?|plays?|stud(?:y|ies)|takes?|speaks?|runs? on',
    undefined,
    false,
  ],
  ['am|is|are', 'be', false],
];
const STATEMENT = new RegExp(`^(.+?) (?:${RELATIONS.map(([phrase]) => `(${phrase})`).join('|')}) (.+)$`);
/** Things that one has one of. "My brother is tall" and "My brother is a vet" can both be true. */
const SINGLE_VALUED =
  /\b(?:name|address|email|number|password|birthday|age|deadline|budget|salary|price|rent|limit|port|version|time ?zone|manager|boss|employer|title|role|status|owner|url|region|date|goal|target|default \w+|favou?rite [\w ]+|preferred [\w ]+)$/;

function subjectOf(text: string, { speaker = 'user', label = 'user' }: Utterance): string | undefined {
  // A last "a" is a name, as in "Plan A".
  const all = words(text).filter((word, at, { length }) => !/^(?:the|an?)$/.test(word) || at === length - 1);
  if (all.length === 0 || all.length > MAX_SUBJECT_WORDS || all.some((word) => NOT_A_SUBJECT.has(word))) {
    return undefined;
  }
  const roots = all.map((word) => (ONESELF.test(word) ? speaker : stem(word)));
  // "Project Apollo: the deadline…" and "Project Zeus: the deadline…" are two deadlines.
  const isUnderLabel = label !== 'user' && !all.some((word) => ONESELF.test(word));
  return (isUnderLabel ? [...words(label).map(stem), ...roots] : roots).join(' ');
}

function scopeOf(value: string, [figure]: readonly Figure[]): string {
  if (!figure || figure.kind === 'date' || figure.kind === 'clock') return '';
  const [, scope = ''] = / (?:in|for|per|an?) (.+)/.exec(value) ?? [];
  return terms(scope).join(' ');
}

/** What a value is measured in, so that "is 30 years old" and "is 180 cm tall" are different matters. */
function shapeOf(value: string): string {
  const bare = value.replace(/^(?:(?:on|at|due|by) )+/, '');
  const [figure] = figuresOf(bare);
  if (figure?.start !== 0) return '';
  const units = figure.kind === 'number' ? words(bare).slice(1) : [];
  return `#${figure.kind} ${units.map(stem).join(' ')}`;
}

export function assertionOf(text: string): Assertion | undefined {
  if (text.length > MAX_CHARS || text.includes('?')) return undefined;
  const utterance = splitSpeaker(text);
  const { body } = utterance;
  const spelt = CONTRACTIONS.reduce(
    (soFar, [short, long]) => soFar.replace(short, long),
    body
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/(\d)([ap]m)\b/g, '$1 $2'),
  );
  if (NOT_PLAIN.test(spelt)) return undefined;
  const unmarked = spelt.replace(CHANGE, '');
  const affirmed = unmarked.replace(DENIAL, '');
  const match = STATEMENT.exec(words(affirmed).join(' '));
  if (!match || sentences(body).length > 1) return undefined;

  const found = match.slice(2, -1).findIndex((phrase) => phrase !== undefined);
  const [, named, exclusive] = RELATIONS[found] as (typeof RELATIONS)[number];
  const relation = named ?? stem((match[found + 2] as string).split(' ')[0] as string);
  const subject = subjectOf(match[1] as string, utterance);
  const valueText = match.at(-1) as string;
  // A last "a" is a name, as in "I work at A".
  const value = valueText.split(' ').filter((word, at, all) => !isStopWord(word) || at === all.length - 1);
  if (subject === undefined || value.length === 0 || value.length > MAX_VALUE_WORDS) return undefined;

  const isSingle = relation === 'be' && SINGLE_VALUED.test(match[1] as string);
  const shape = relation === 'be' && !isSingle ? shapeOf(valueText) : '';
  // "I am tired now" does not end "I am a nurse", whereas "I now use Vim" does end "I use Emacs".
  const saysChanged = unmarked !== spelt;
  const isSwitch = saysChanged && /^(?:us|prefer|drive|run)$/.test(relation);
  const figures = figuresOf(valueText);
  return {
    subject: subject.split(' '),
    matter: `${subject}|${relation}${shape}`,
    value: value.map(rootOf),
    exclusive: isSingle || shape !== '' || isSwitch || (exclusive && relation !== 'be'),
    denied: affirmed !== unmarked,
    saysChanged,
    namesValue: value.some((word) => !body.includes(` ${word}`) && /^\p{L}/u.test(word)),
    hasFigure: figures.length > 0,
    scope: scopeOf(valueText, figures),
  };
}

function areAlike(a: Assertion, b: Assertion): boolean {
  if (a.hasFigure && b.hasFigure && a.scope !== '' && b.scope !== '') return a.scope === b.scope;
  return a.namesValue === b.namesValue && (a.namesValue || a.hasFigure === b.hasFigure);
}

/** Whether `newer`, on the same matter, leaves `older` no longer true. */
export function replaces(newer: Assertion, older: Assertion): boolean {
  const within = (a: Assertion, b: Assertion): boolean => a.value.every((term) => b.value.includes(term));
  if (newer.denied !== older.denied) return newer.denied ? within(newer, older) : within(older, newer);
  const isLikeForLike = newer.saysChanged || areAlike(newer, older);
  return !newer.denied && newer.exclusive && isLikeForLike && !within(newer, older) && !within(older, newer);
}
