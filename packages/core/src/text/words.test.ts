import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { forEachWord, words } from './words.js';

describe('words', () => {
  it.each([
    ['The Quick-brown fox_1!', ['the', 'quick', 'brown', 'fox', '1']],
    ["Don’t pay 'em 1,024.50, ok. 3.", ["don't", 'pay', 'em', '1,024.50', 'ok', '3']],
    ['Größe ПРИВЕТ नमस्ते', ['größe', 'привет', 'नमस्ते']],
    ['ＡＢＣ ﬁn cafe\u0301', ['abc', 'fin', 'café']],
    ['北京大学在2008年', ['北京', '京大', '大学', '学在', '2008', '年']],
    ['コーヒー、𠮷野', ['コー', 'ーヒ', 'ヒー', '𠮷野']],
    ['❤️ 👍 \ud800', []],
  ])('splits %s', (text, expected) => {
    expect(words(text)).toEqual(expected);
  });

  it('reports places that hold the word, in order', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
      let previous = -1;
      forEachWord(text, (word, start, end) => {
        expect(start).toBeGreaterThan(previous);
        expect(words(text.slice(start, end))).toEqual([word]);
        previous = start;
      });
    });
    fc.assert(property, { seed: 1 });
  });
});
