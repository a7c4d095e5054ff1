import { rootOf } from './root.js';

export type FigureKind = 'money' | 'percent' | 'clock' | 'date' | 'number';

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const AMOUNT = '\\d[\\d,]{0,20}(?:\\.\\d{1,9})?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';

/** The first pattern that fits wins, so a date's day is not also a number. */
const PATTERNS: readonly (readonly [FigureKind, string])[] = [
  ['money', `[$€£¥₹] ?${AMOUNT}k?|\\b${AMOUNT} ?(?:dollars?|euros?|pounds?|bucks|usd|eur|gbp)\\b`],
  ['percent', `\\b${AMOUNT} ?(?:%|per ?cent\\b)`],
  ['clock', '\\b\\d{1,2}(?::\\d\\d)? ?[ap]\\.?m\\b|\\b\\d{1,2}:\\d\\d\\b|\\b(?:noon|midnight)\\b'],
  [
    'date',
    `\\b(?:${MONTH}\\.? ${DAY}|${DAY} (?:of )?${MONTH})\\b(?:,? \\d{4}\\b)?|\\b\\d{4}-\\d\\d-\\d\\d|\\b(?:mon|tues|wednes|thurs|fri|satur|sun)day`,
  ],
  [
    'number',
    `\\b${AMOUNT}|\\b(?:once|twice|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty)\\b`,
  ],
];
const FIGURE = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern})`).join('|'), 'gi');

export interface Figure {
  kind: FigureKind;
  /** Equal for one value however it is written: "two" and "2", or "May 3rd" and "3 May". */
  value: string;
  start: number;
}

function valueOf(kind: FigureKind, text: string): string {
  if (kind === 'number') return rootOf(text.replace(/,$/, ''));
  if (kind === 'date') {
    const undated = text.replace(/,? \d{4}$/, '');
    return `${/\b(?!of)[a-z]{3}/.exec(undated)?.[0] ?? ''}${/\d[\d-]*/.exec(undated)?.[0] ?? ''}`;
  }
  return kind === 'clock' ? text.replace(/:00|[ .]/g, '') : text.replace(/[^\d.k]|\.00?(?!\d)/g, '');
}

/** The amounts, times and dates in a text. */
export function figuresOf(text: string): Figure[] {
  return Array.from(text.matchAll(FIGURE), (match) => {
    const found = match.slice(1).findIndex((group) => group !== undefined);
    const [kind] = PATTERNS[found] as (typeof PATTERNS)[number];
    return { kind, value: valueOf(kind, match[0].toLowerCase()), start: match.index };
  });
}

/** The figures of `some` that `others` do not have. */
export function figuresMissing<Own extends Figure>(some: readonly Own[], others: readonly Figure[]): Own[] {
  const known = new Set(others.map(({ kind, value }) => kind + value));
  return some.filter(({ kind, value }) => !known.has(kind + value));
}
