import { expect, test } from 'vitest';
import { counted } from './counts.js';

test.each([
  [0, '0 runs'],
  [1, '1 run'],
  [1234567.4, '1,234,567 runs'],
])('%d is counted as %s', (count, text) => {
  expect(counted(count, 'run')).toBe(text);
});
