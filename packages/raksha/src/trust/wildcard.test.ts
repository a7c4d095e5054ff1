import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesWildcard } from './wildcard.js';

test('agrees with a regular expression', () => {
  const over = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  fc.assert(
    fc.property(over('a', 'b', '*'), over('a', 'b'), (pattern, text) => {
      expect(matchesWildcard(pattern, text)).toBe(
        new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(text),
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});
