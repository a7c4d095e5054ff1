import { expect, it } from 'vitest';
import { tailThreshold } from './tail-threshold.js';

const exponential = Array.from({ length: 2000 }, (_, at) => -Math.log((at + 0.5) / 2000));

it('finds a quantile beyond the rows that it has', () => {
  expect(tailThreshold(exponential, 0.0001, 0)).toBeCloseTo(Math.log(10_000), 0);
});

it('asks more of the model when the built-in tier already blocks some rows', () => {
  const withBlocks = [...exponential, Infinity, Infinity, Infinity];
  expect(tailThreshold(withBlocks, 0.004, 0)).toBeGreaterThan(tailThreshold(exponential, 0.004, 0) + 0.3);
});

it('never goes below the least that it is given', () => {
  const low = exponential.map((value) => value - 20);
  expect(tailThreshold(low, 0.004, 1.5)).toBe(1.5);
});
