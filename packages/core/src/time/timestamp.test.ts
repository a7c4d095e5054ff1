import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseTimestamp } from './timestamp.js';

it.each([
  ['2024', '2024-01-01T00:00:00Z'],
  ['2024-03', '2024-03-01T00:00:00Z'],
  ['2024-02-29', '2024-02-29T00:00:00Z'],
  ['20240229', '2024-02-29T00:00:00Z'],
  ['2024-060', '2024-02-29T00:00:00Z'],
  ['2020-W53-5', '2021-01-01T00:00:00Z'],
  ['2025W01', '2024-12-30T00:00:00Z'],
  ['2024-03-01T09:30', '2024-03-01T09:30:00Z'],
  ['2024-03-01 09:30:15,25', '2024-03-01T09:30:15.250Z'],
  ['20240301T093015+0530', '2024-03-01T04:00:15Z'],
  ['2024-03-01T09.5-02', '2024-03-01T11:30:00Z'],
  ['2024-03-01T24:00:00Z', '2024-03-02T00:00:00Z'],
  ['2024-03-01T09:30:15.123456789Z', '2024-03-01T09:30:15.123Z'],
])('reads %s', (text, expected) => {
  expect(parseTimestamp(text)).toBe(Date.parse(expected));
});

it.each([
  '',
  'yesterday',
  '01/02/2024',
  '2023-02-29',
  '2023-02-30T00:00:00.000Z',
  '2024-13',
  '2023-366',
  '2024-W53',
  '2024-03-01T25:00',
  '2024-03-01T',
])('refuses "%s"', (text) => {
  expect(parseTimestamp(text)).toBeUndefined();
});

it('agrees with Date on what Date writes', () => {
  const dates = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => parseTimestamp(date.toISOString()) === date.getTime()),
    { seed: 1 },
  );
});
