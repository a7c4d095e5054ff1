import { expect, it } from 'vitest';
import { mean, pick, quantile, seededRandom, shuffled, wilsonInterval } from './index.js';

it.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [20, 20, 0.8389, 1],
  [0, 0, 0, 1],
])('gives the Wilson interval for %i of %i', (successes, trials, low, high) => {
  expect(wilsonInterval(successes, trials)).toEqual({
    low: expect.closeTo(low, 4),
    high: expect.closeTo(high, 4),
  });
});

it.each([
  [3, 2],
  [-1, 2],
  [Number.NaN, 2],
  [1, Infinity],
])('refuses %d of %d', (successes, trials) => {
  expect(() => wilsonInterval(successes, trials)).toThrow(/from 0 to the trials/);
});

it('summarises numbers, and knows nothing of none', () => {
  expect([quantile([10, 2, 1, 3], 0.5), quantile([10, 2], 1), mean([1, 2])]).toEqual([2.5, 10, 1.5]);
  expect([quantile([], 0.5), mean([])]).toEqual([null, null]);
});

it('repeats a seeded stream, and spreads it evenly', () => {
  const draws = (seed: number) => Array.from({ length: 10_000 }, seededRandom(seed));
  expect(draws(1)).toEqual(draws(1));
  expect(draws(1)[0]).not.toBe(draws(2)[0]);
  for (const q of [0.1, 0.5, 0.9]) expect(quantile(draws(1), q)).toBeCloseTo(q, 1);
});

it('reaches every order when shuffling, and refuses to pick from nothing', () => {
  const random = seededRandom(1);
  expect(new Set(Array.from({ length: 100 }, () => shuffled([1, 2, 3], random).join())).size).toBe(6);
  expect(() => pick([], random)).toThrow(/empty list/);
});
