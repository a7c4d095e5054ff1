import fc from 'fast-check';
import { expect, it } from 'vitest';
import { callPrint } from './call-print.js';

const print = (tool: string, input: string) => callPrint(tool, input, true);

it('ignores key order and spacing', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (input) => {
      const reversed = Object.fromEntries(Object.entries(input).reverse());
      return print('f', JSON.stringify(input)) === print('f', JSON.stringify(reversed, null, 2));
    }),
    { seed: 1 },
  );
});

it('ignores request ids and timestamps', () => {
  expect(print('f', '{"q":1,"request_id":"a","timestamp":5}')).toBe(print('f', '{"q":1,"request_id":"b"}'));
});

it.each([
  ['{"a":1,"b":2}', '{"a":2,"b":1}'],
  ['{"a":[1,2]}', '{"a":[2,1]}'],
  ['{"a":"x y"}', '{"a":"xy"}'],
  ['{"a":"\\",x"}', '{"a":"\\",y"}'],
  ['{"day":"2026-01-01T00:00"}', '{"day":"2026-01-02T00:00"}'],
  ['{"id":"00000001-aaaa"}', '{"id":"00000002-aaaa"}'],
  ['{"cut short', '{"cut shorter'],
])('tells %s from %s', (first, second) => {
  expect(print('f', first)).not.toBe(print('f', second));
});

it('tells tools apart', () => {
  expect(print('f', '{}')).not.toBe(print('g', '{}'));
});
