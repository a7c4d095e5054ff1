import * as z from 'zod';

const DAY_MS = 86_400_000;
const AS_DATE_WRITES_IT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const CALENDAR_DATE = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?|(\d\d)(\d\d))?$/;
const ORDINAL_DATE = /^(\d{4})-?(\d{3})$/;
const WEEK_DATE = /^(\d{4})-?W(\d\d)(?:-?([1-7]))?$/;
const TIME =
  /^(\d\d)(?::?([0-5]\d)(?::?([0-5]\d|60))?)?(?:[.,](\d{1,18}))?(?:Z|([+-])(\d\d)(?::?([0-5]\d))?)?$/i;

function utcDay(year: number, month: number, day: number): Date {
  // Date.UTC would read the years 0 to 99 as 1900 to 1999.
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date;
}

function parseDate(text: string): number | undefined {
  const calendar = CALENDAR_DATE.exec(text);
  if (calendar) {
    const month = Number(calendar[2] ?? calendar[4] ?? 1);
    const date = utcDay(Number(calendar[1]), month, Number(calendar[3] ?? calendar[5] ?? 1));
    return date.getUTCMonth() === month - 1 ? date.getTime() : undefined;
  }
  const ordinal = ORDINAL_DATE.exec(text);
  if (ordinal) {
    const date = utcDay(Number(ordinal[1]), 1, Number(ordinal[2]));
    return date.getUTCFullYear() === Number(ordinal[1]) ? date.getTime() : undefined;
  }
  const week = WEEK_DATE.exec(text);
  if (!week) return undefined;
  // Week 1 holds 4 January, and a week belongs to the year of its Thursday.
  const fourth = utcDay(Number(week[1]), 1, 4);
  const mondayMs = fourth.getTime() + ((Number(week[2]) - 1) * 7 - ((fourth.getUTCDay() + 6) % 7)) * DAY_MS;
  if (new Date(mondayMs + 3 * DAY_MS).getUTCFullYear() !== Number(week[1])) return undefined;
  return mondayMs + (Number(week[3] ?? 1) - 1) * DAY_MS;
}

function parseTime(text: string): number | undefined {
  const match = TIME.exec(text);
  if (!match) return undefined;
  const [, hours, minutes, seconds, fraction = '0', sign, offsetHours = 0, offsetMinutes = 0] = match;
  const fractionUnitMs = seconds ? 1000 : minutes ? 60_000 : 3_600_000;
  const wholeMs = ((Number(hours) * 60 + Number(minutes ?? 0)) * 60 + Number(seconds ?? 0)) * 1000;
  const localMs = wholeMs + Math.round(Number(`0.${fraction}`) * fractionUnitMs);
  if (localMs > DAY_MS || Number(offsetHours) > 23) return undefined;
  return localMs - (sign === '-' ? -1 : 1) * (Number(offsetHours) * 60 + Number(offsetMinutes)) * 60_000;
}

/**
 * Any ISO 8601 date or date-time as epoch milliseconds, or `undefined` if it is not one. A time with no
 * offset is read as UTC, so that a replay does not depend on the machine's zone.
 */
export function parseTimestamp(text: string): number | undefined {
  if (AS_DATE_WRITES_IT.test(text)) {
    // The usual form, and much quicker. Date would take 30 February as a day in March.
    const date = new Date(text);
    if (date.getUTCDate() === Number(text.slice(8, 10))) return date.getTime();
  }
  const separator = text.search(/[T ]/i);
  const dayMs = parseDate(separator < 0 ? text : text.slice(0, separator));
  const timeMs = separator < 0 ? 0 : parseTime(text.slice(separator + 1));
  return dayMs === undefined || timeMs === undefined ? undefined : dayMs + timeMs;
}

export const TIMESTAMP_RULE =
  'must be an ISO 8601 date or date-time, such as "2026-01-31" or "2026-01-31T09:30:00Z"';

export const timestampSchema: z.ZodString = z
  .string({ error: TIMESTAMP_RULE })
  .refine((text) => parseTimestamp(text) !== undefined, { error: TIMESTAMP_RULE });
