import fc from 'fast-check';
import { expect, it } from 'vitest';
import { BoundedMap, RingBuffer } from './index.js';

it('keeps the newest values of a ring, as a slice would', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 6 }),
      fc.array(fc.nat()),
      fc.integer({ min: -8, max: 8 }),
      (size, values, index) => {
        const ring = new RingBuffer<number>(size);
        const evicted = values.map((value) => ring.push(value)).filter((value) => value !== undefined);
        expect(ring.toArray()).toEqual(values.slice(-size));
        expect(ring.at(index)).toBe(values.slice(-size).at(index));
        expect(evicted).toEqual(values.slice(0, -size));
      },
    ),
    { seed: 1 },
  );
});

it('evicts the key that was written longest ago, however often it was read', () => {
  const map = new BoundedMap<string, number>(2, [
    ['a', 1],
    ['b', 2],
  ]);
  expect(map.touch('a', () => 0)).toBe(1);
  map.get('b');
  expect(map.set('c', 3)).toEqual(['b', 2]);
  expect([...map]).toEqual([
    ['a', 1],
    ['c', 3],
  ]);
});

it('holds the same keys as a list would, through any writes and deletes', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(8), fc.nat(4)), { size: 'medium' }), (steps) => {
      const map = new BoundedMap<number, number>(3);
      let keys: number[] = [];
      for (const [key, deleteIfZero] of steps) {
        keys = keys.filter((other) => other !== key);
        if (deleteIfZero === 0) map.delete(key);
        else {
          map.set(key, key);
          keys = [...keys, key].slice(-3);
        }
        expect([...map.values()]).toEqual(keys);
      }
    }),
    { seed: 1 },
  );
});
