import { seededRandom, sum } from '@ojas/core';
import { expect, it } from 'vitest';
import { bootstrapInterval } from './bootstrap.js';

it('gives no interval where an end is not finite', () => {
  const perHit = ([hits = []]: readonly (readonly number[])[]): number => 1 / sum(hits);
  expect(bootstrapInterval([[1, 0, 0]], perHit, seededRandom(1))).toBeUndefined();
  expect(bootstrapInterval([[1, 1]], perHit, seededRandom(1))).toEqual({ low: 0.5, high: 0.5 });
});
