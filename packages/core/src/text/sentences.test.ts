import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sentences } from './sentences.js';

describe('sentences', () => {
  it.each([
    [['It rained.', 'Did it stop?', '"No!" she said.', 'Fine']],
    [['Dr. J. R. Rao paid 3.50 at example.com on Jan. 5.', 'He left, e.g. by bus.']],
    [['all lower case.', 'it still splits.']],
    [['1. Open the lid.', '2. Pour.']],
    [['He said "go."', 'We went.']],
    [['यह घर है।', 'Привет.', 'Пока.']],
  ])('splits %j', (expected) => {
    expect(sentences(expected.join(' ')).map(({ text }) => text)).toEqual(expected);
  });

  it('splits at line breaks, and at Chinese stops without a space', () => {
    expect(sentences(' 你好。再见！\r\n\n- end')).toEqual([
      { text: '你好。', start: 1, end: 4 },
      { text: '再见！', start: 4, end: 7 },
      { text: '- end', start: 10, end: 15 },
    ]);
  });

  it('loses nothing but space, and gives true offsets', () => {
    const texts = fc.string({ unit: fc.constantFrom(...Array.from('aB1 .!"\n。')), maxLength: 60 });
    const property = fc.property(texts, (source) => {
      const found = sentences(source);
      for (const { text, start, end } of found) expect(source.slice(start, end)).toBe(text);
      const joined = found.map(({ text }) => text).join('');
      expect(joined.replace(/\s/g, '')).toBe(source.replace(/\s/g, ''));
    });
    fc.assert(property, { seed: 1 });
  });
});
