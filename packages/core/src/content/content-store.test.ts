import { expect, it } from 'vitest';
import { MemoryContentStore } from './content-store.js';

it('refuses a text when full, loses nothing, and frees room on delete', () => {
  const store = new MemoryContentStore({ maxChars: 10 });
  store.put('a', '12345678');
  store.put('a', '123456');
  expect(() => store.put('b', '123')).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }));
  expect([store.get('a'), store.get('b')]).toEqual(['123456', undefined]);
  expect([store.delete('a'), store.delete('a')]).toEqual([true, false]);
  store.put('b', '123456789');
  expect(store.get('b')).toBe('123456789');
});

it('redacts before it stores', () => {
  const store = new MemoryContentStore({}, { redact: (text) => text.replace('secret', '[x]') });
  store.put('a', 'my secret');
  expect(store.get('a')).toBe('my [x]');
});
