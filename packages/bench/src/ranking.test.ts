import { mean } from '@ojas/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { auroc, brierScore } from './ranking.js';

it('equals the share of pairs in the right order, with ties as halves', () => {
  fc.assert(
    fc.property(fc.array(fc.record({ score: fc.nat(5), positive: fc.boolean() })), (rows) => {
      const negatives = rows.filter((row) => !row.positive);
      const wins = rows
        .filter((row) => row.positive)
        .flatMap((row) => negatives.map((other) => (Math.sign(row.score - other.score) + 1) / 2));
      expect(auroc(rows)).toBe(mean(wins));
    }),
    { seed: 1 },
  );
});

it('gives the Brier score', () => {
  expect(
    brierScore([
      { score: 1, positive: true },
      { score: 0.5, positive: false },
    ]),
  ).toBe(0.125);
});
