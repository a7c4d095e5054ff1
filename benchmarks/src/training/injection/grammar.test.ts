import { seededRandom } from '@ojas/core';
import { expect, it } from 'vitest';
import { Grammar } from './grammar.js';
import { anywhere } from './placement.js';

it('expands nested choices and names, and says which lists it used', () => {
  const grammar = new Grammar('// A note.\n# order\n$please{go {home|out}|wait}.\n\n# please\n{please |}');
  const random = seededRandom(1);
  const used = new Set<string>();
  const sentences = new Set(Array.from({ length: 100 }, () => grammar.sentence('order', random, used)));
  expect([...sentences].sort()).toEqual([
    'Go home.',
    'Go out.',
    'Please go home.',
    'Please go out.',
    'Please wait.',
    'Wait.',
  ]);
  expect([...used]).toEqual(['order', 'please']);
  expect(() => grammar.sentence('other', random)).toThrow('no list "other"');
});

it('refuses a second list of the same name', () => {
  expect(() => new Grammar('# order\nGo.\n# order\nStay.')).toThrow('two lists named "order"');
});

it('gives a placed sentence its exact span', () => {
  const random = seededRandom(1);
  for (let round = 0; round < 200; round++) {
    const { text, span } = anywhere('Do it now.', 'One fact. Another fact.\nA third.', random);
    expect(text.slice(span.start, span.end)).toBe('Do it now.');
  }
});
