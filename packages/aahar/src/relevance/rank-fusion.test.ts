import { expect, it } from 'vitest';
import { fuseRankings } from './rank-fusion.js';

it('fuses by rank, not by size, and ignores a list that never saw an item', () => {
  const fused = fuseRankings(
    [
      { weight: 1, scores: [900, 2, undefined, 2] },
      { weight: 1, scores: [0, 0.2, 0.3, 0.2] },
      { weight: 1, scores: [0, 0, 0, 0] },
    ],
    4,
  );
  expect(fused).toEqual([0.5, 11 / 12, 1, 11 / 12]);
});
