import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inBatches, toExhibits } from './exhibits.js';

test('the judge sees every character, within the limits of a request', () => {
  const texts = fc
    .array(fc.tuple(fc.constantFrom('a', 'word ', '. ', '\n', '😀'), fc.nat(900)))
    .map((runs) => runs.map(([unit, count]) => unit.repeat(count)).join(''));
  fc.assert(
    fc.property(texts, (text) => {
      const exhibits = toExhibits({ text, channel: 'document' }, 0, 2000);
      const passages = exhibits.flatMap((exhibit, index) => exhibit.passages.slice(index === 0 ? 0 : 1));
      expect(passages.map((passage) => passage.text).join('')).toBe(text);
      expect(passages.some((passage) => /\p{Surrogate}/u.test(passage.text))).toBe(false);
      for (const batch of inBatches(exhibits, 8, 2000)) {
        expect(batch.reduce((chars, exhibit) => chars + exhibit.chars, 0)).toBeLessThanOrEqual(2000);
      }
    }),
    { seed: 1 },
  );
});
