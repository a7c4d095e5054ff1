import { describe, expect, it } from 'vitest';
import { stem, terms } from './stem.js';

describe('stem', () => {
  it.each([
    ['connected', 'connections'],
    ["café's", 'cafes'],
    ['1,024', '1024'],
    ['столица', 'столицей'],
  ])('joins %s and %s', (one, other) => {
    expect(stem(one)).toBe(stem(other));
  });

  it.each([
    ['1,5', '15'],
    ['1234567', '1234568'],
    ['北京', '北方'],
  ])('keeps %s and %s apart', (one, other) => {
    expect(stem(one)).not.toBe(stem(other));
  });
});

describe('terms', () => {
  it('drops stop words and keeps negations', () => {
    expect(terms('The servers are not running')).toEqual(['server', 'not', 'run']);
  });
});

it('keeps a number whole in any script', () => {
  expect(stem('١٢٣٤٥٦٧')).not.toBe(stem('١٢٣٤٥٦٨'));
});
