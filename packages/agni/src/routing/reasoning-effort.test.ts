import { expect, it } from 'vitest';
import { estimateReasoningEffort } from './reasoning-effort.js';

it.each([
  [0.9, 0.7, 'deep'],
  [0.9, 0, 'deep'],
  [0.5, 0.5, 'standard'],
  [0, 1, 'standard'],
  [0.2, 0.2, 'light'],
  [0.1, 0.1, 'minimal'],
])('gives a risk of %d and an ambiguity of %d %s effort', (risk, ambiguity, effort) => {
  expect(estimateReasoningEffort(risk, ambiguity)).toBe(effort);
});

it.each([Number.NaN, -0.1, 90])('refuses %d', (bad) => {
  expect(() => estimateReasoningEffort(bad, 0)).toThrow('The risk must be a finite number from 0 to 1');
  expect(() => estimateReasoningEffort(0, bad)).toThrow('The ambiguity');
});
