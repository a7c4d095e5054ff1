import { expect, it } from 'vitest';
import { assertContextItems } from './context-item.js';

it("accepts a caller's own fields", () => {
  expect(() =>
    assertContextItems([{ id: 'a', content: '', timestamp: '2026-01-31', page: 3 }]),
  ).not.toThrow();
});

it.each([
  [{ relevanceScore: Number.NaN }, /"b": relevanceScore/],
  [{ relevanceScore: -1 }, /"b": relevanceScore/],
  [{ relevanceScore: Infinity }, /"b": relevanceScore/],
  [{ trust: 2 }, /"b": trust must be a finite number from 0 to 1/],
  [{ timestamp: 'today' }, /"b": timestamp must be an ISO 8601/],
  [{ content: 7 }, /"b": content must be of type string/],
  [{ id: undefined }, /at index 1: id/],
])('names the item with %o', (fault, message) => {
  expect(() =>
    assertContextItems([
      { id: 'a', content: '' },
      { id: 'b', content: '', ...fault },
    ]),
  ).toThrow(message);
});

it('refuses anything but a list', () => {
  expect(() => assertContextItems('text')).toThrow(/Context items must be of type array/);
});
