import { expect, it } from 'vitest';
import { evidenceOf } from './evidence.js';

const evidence = (score, logit, chars = 100) => evidenceOf({ start: 0, end: 1, score, logit }, chars);

it('is zero when both tiers give even odds, and rises with either', () => {
  expect(evidence(0.5, 0)).toBeCloseTo(0);
  expect(evidence(0.7, 0)).toBeGreaterThan(0);
  expect(evidence(0.5, 1)).toBeGreaterThan(0);
});

it('lets a sure model outweigh a built-in tier that saw nothing', () => {
  expect(evidence(1e-12, 6)).toBe(evidence(0.01, 6));
  expect(evidence(1e-12, 6)).toBeGreaterThan(0);
});

it('asks more of a long text, up to a limit that padding cannot pass', () => {
  const [short, usual, long, padded, huge] = [100, 2048, 5000, 1e5, 1e6].map((chars) =>
    evidence(0.5, 4, chars),
  );
  expect(usual).toBe(short);
  expect(long).toBeLessThan(usual);
  expect(padded).toBeLessThan(long);
  expect(huge).toBe(padded);
});
