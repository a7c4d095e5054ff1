import { MONTH } from '../meaning/figures.js';

const DAY_MS = 86_400_000;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DAY = '(\\d{1,2})(?:st|nd|rd|th)?';
const YEAR = '((?:19|20)\\d\\d)';
const WRITTEN = new RegExp(
  `\\b(?:${DAY} (?:of )?)?(${MONTH})\\b\\.?(?: ${DAY}\\b)?(?:,? ?(?:of )?${YEAR}\\b)?`,
  'g',
);
const NUMERIC = /\b((?:19|20)\d\d)[-/](\d\d)[-/](\d\d)(?!\d)/;
const YEAR_ALONE = new RegExp(`\\b(?:in|during|of) ${YEAR}\\b`);
const RELATIVE =
  /\b(today|yesterday)\b|\b(last|past|this) (week|month)\b|\b(\d{1,3}) (day|week|month)s? ago\b/;
const DAYS_IN: Readonly<Record<string, number>> = { day: 1, week: 7, month: 30 };

export interface Period {
  fromMs: number;
  toMs: number;
}

function calendar(year: number, month: number, day?: number): Period {
  return day === undefined
    ? { fromMs: Date.UTC(year, month), toMs: Date.UTC(year, month + 1) }
    : { fromMs: Date.UTC(year, month, day), toMs: Date.UTC(year, month, day + 1) };
}

function written(text: string, latestMs: number): Period | undefined {
  for (const { 1: dayBefore, 2: name = '', 3: dayAfter, 4: year, index } of text.matchAll(WRITTEN)) {
    const day = dayBefore ?? dayAfter;
    // Alone, "may" and "march" are more often verbs.
    if (
      !day &&
      !year &&
      !/\b(?:in|of|during|early|late|mid) $/.test(text.slice(Math.max(0, index - 8), index))
    )
      continue;
    const inYear = (number: number): Period =>
      calendar(number, MONTHS.indexOf(name.slice(0, 3)), day ? Number(day) : undefined);
    if (year) return inYear(Number(year));
    const latestYear = new Date(latestMs).getUTCFullYear();
    return inYear(inYear(latestYear).fromMs <= latestMs ? latestYear : latestYear - 1);
  }
  return undefined;
}

function relative(text: string, nowMs: number): Period | undefined {
  const [found, day, which, span = '', count, unit = ''] = RELATIVE.exec(text) ?? [];
  if (!found) return undefined;
  const daysAgo = (from: number, to: number): Period => ({
    fromMs: nowMs - from * DAY_MS,
    toMs: nowMs + 1 - to * DAY_MS,
  });
  if (day) return day === 'today' ? daysAgo(1, 0) : daysAgo(2, 0.5);
  if (which) return daysAgo((DAYS_IN[span] as number) * (which === 'last' ? 2 : 1), 0);
  const days = DAYS_IN[unit] as number;
  return daysAgo((Number(count) + 0.5) * days, (Number(count) - 0.5) * days);
}

/** The time that a lower-case query names. A date with no year is the last such before `latestMs`. */
export function periodOf(query: string, nowMs: number, latestMs: number): Period | undefined {
  const numeric = NUMERIC.exec(query);
  if (numeric) return calendar(Number(numeric[1]), Number(numeric[2]) - 1, Number(numeric[3]));
  const year = Number(YEAR_ALONE.exec(query)?.[1]);
  const wholeYear = Number.isNaN(year)
    ? undefined
    : { fromMs: Date.UTC(year, 0), toMs: Date.UTC(year + 1, 0) };
  return written(query, latestMs) ?? wholeYear ?? relative(query, nowMs);
}

/** 1 within the period. People tell of an event for a week or two after it, and less often before it. */
export function nearness({ fromMs, toMs }: Period, timeMs: number): number {
  if (timeMs < fromMs) return 0.5 * 2 ** ((timeMs - fromMs) / (2 * DAY_MS));
  return timeMs < toMs ? 1 : 0.9 * 2 ** ((toMs - timeMs) / (5 * DAY_MS));
}
