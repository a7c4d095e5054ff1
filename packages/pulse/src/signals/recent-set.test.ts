import { fingerprint } from '@ojas/core';
import { expect, it } from 'vitest';
import { RecentSet } from './recent-set.js';

it('keeps the latest hashes, and forgets old ones instead of filling up', () => {
  const hashes = Array.from({ length: 200_000 }, (_, index) => fingerprint(`word ${index}`) | 0);
  const set = new RecentSet();
  for (const hash of hashes) set.add(hash);
  expect(hashes.slice(-25_000).every((hash) => set.has(hash))).toBe(true);
  expect(hashes.slice(0, 10_000).filter((hash) => set.has(hash)).length).toBeLessThan(300);
});
