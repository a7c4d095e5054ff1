import { expect, it } from 'vitest';
import { periodOf } from './period.js';

const NOW_MS = Date.UTC(2026, 2, 10);

it.each([
  ['on 7 july, 2023', '2023-07-07', '2023-07-08'],
  ['on july 7th 2023', '2023-07-07', '2023-07-08'],
  ['by 2023-07-07', '2023-07-07', '2023-07-08'],
  ['in may 2023', '2023-05-01', '2023-06-01'],
  ['in june', '2025-06-01', '2025-07-01'],
  ['during 2024', '2024-01-01', '2025-01-01'],
  ['yesterday', '2026-03-08', '2026-03-09'],
  ['last week', '2026-02-24', '2026-03-10'],
])('reads %j', (query, from, to) => {
  const period = periodOf(`what happened ${query}?`, NOW_MS, NOW_MS);
  expect([period?.fromMs, period?.toMs].map((ms = 0) => new Date(ms).toJSON().slice(0, 10))).toEqual([
    from,
    to,
  ]);
});

it('does not take a verb for a month', () => {
  expect(periodOf('may i march on?', NOW_MS, NOW_MS)).toBeUndefined();
});
