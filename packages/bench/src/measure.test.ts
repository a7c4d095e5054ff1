import { mean, seededRandom } from '@ojas/core';
import { expect, it } from 'vitest';
import { groupMeanMeasure, meetsBar, sampleMeasure, shareMeasure } from './measure.js';

it('bootstraps an interval close to the normal one', () => {
  const coins = Array.from({ length: 400 }, (_, index) => index % 2);
  const { value, interval } = sampleMeasure('heads', coins, mean, seededRandom(1));
  expect(value).toBe(0.5);
  expect(interval).toEqual({ low: expect.closeTo(0.451, 2), high: expect.closeTo(0.549, 2) });
});

it('weighs data sets equally, whatever their size', () => {
  expect(groupMeanMeasure('m', [[1, 1, 1, 1], [0]], mean, seededRandom(1))).toMatchObject({
    value: 0.5,
    n: 5,
  });
});

it('gives no figure without data, and no interval from one row', () => {
  expect(shareMeasure('s', 0, 0)).toMatchObject({ value: null, interval: undefined });
  expect(sampleMeasure('m', [3], mean, seededRandom(1))).toMatchObject({ value: 3, interval: undefined });
});

it('holds a value to its bar, which an unknown value misses', () => {
  const bars = [{ atLeast: 0.5 }, { atMost: 0.4 }, undefined];
  expect(bars.map((bar) => meetsBar(shareMeasure('s', 1, 2, bar)))).toEqual([true, false, undefined]);
  expect(meetsBar(shareMeasure('s', 0, 0, { atMost: 1 }))).toBe(false);
});
