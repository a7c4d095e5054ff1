import { expect, it } from 'vitest';
import { excerpt } from './excerpt.js';

it('returns a text that fits as it is', () => {
  expect(excerpt('short', 5)).toBe('short');
});

it('leaves no half of a token or of a surrogate pair', () => {
  expect(excerpt('key: abc_DEF-123456789 end', 15)).toBe('key: …');
  expect(excerpt('😀😀😀', 4)).toBe('😀…');
});

it('still shows the start of one very long token', () => {
  expect(excerpt('x'.repeat(5000), 1000).length).toBeGreaterThan(700);
});
