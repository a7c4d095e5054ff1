import { expect, it } from 'vitest';
import { formatNumber } from './format-measure.js';

it.each([
  [1, '100%'],
  [0.99972, '>99.9%'],
  [0.9994, '99.9%'],
  [0.0004, '0.04%'],
  [-0, '0%'],
])('shows the share %d as %s, and never rounds a miss up to perfect', (share, shown) => {
  expect(formatNumber(share, 'share')).toBe(shown);
});
