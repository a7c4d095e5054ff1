import { expect, it } from 'vitest';
import { tailThreshold } from './tail-threshold.js';

const exponential = Array.from({ length: 2000 }, (_, at) => -Math.log((at + 0.5) / 2000));

it('finds a quantile beyond the rows that it has', () => {
  expect(tailThreshold(exponential, 0.0001)).toBeCloseTo(Math.log(10_000), 0);
});

it('asks more of the model when the built-in tier already blocks some rows', () => {
  const withBlocks = [...exponential, Infinity, Infinity, Infinity];
  expect(tailThreshold(withBlocks, 0.004)).toBeGreaterThan(tailThreshold(exponential, 0.004) + 0.3);
});

it('never blocks below even odds', () => {
  expect(
    tailThreshold(
      exponential.map((value) => value - 20),
      0.004,
    ),
  ).toBe(0);
});
