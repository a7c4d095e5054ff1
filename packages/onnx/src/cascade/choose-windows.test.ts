import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chooseWindows, tidyWindows } from './choose-windows.js';

const prose = (length: number) => 'word '.repeat(length / 5);
const evenly = (scores: number[]) =>
  scores.map((score, at) => ({ start: at * 100, end: at * 100 + 100, score }));

it('reads all of a short text', () => {
  expect(chooseWindows(evenly([0, 0, 0, 0]), prose(400))).toHaveLength(4);
});

it('reads the likeliest part of a long text, in order', () => {
  const windows = evenly(Array.from({ length: 100 }, (_, at) => at * 1e-12));
  const chosen = chooseWindows(windows, prose(10_000));
  expect(chosen.length).toBeLessThan(30);
  expect(chosen).toEqual(windows.slice(-chosen.length));
});

it('reads a doubtful window however many decoys outscore it', () => {
  expect(chooseWindows(evenly([...Array(99).fill(0.4), 1e-4]), prose(10_000))).toHaveLength(100);
});

it('prefers a long window to a short one that the built-in tier doubts as little', () => {
  const ends = [30, 330, 360, 660, 690, 990];
  const windows = ends.map((end, at) => ({ start: ends[at - 1] ?? 0, end, score: 1e-9 }));
  expect(chooseWindows(windows, prose(1000)).map(({ end }) => end)).toEqual([330, 660, 990]);
});

it('reads a title of four words only if it passed the gate', () => {
  const windows = [1e-9, 1e-4].map((score, at) => ({ start: at * 20, end: at * 20 + 20, score }));
  expect(chooseWindows(windows, prose(1000))).toEqual([windows[1]]);
});

it('passes over keys and numbers, unless they are suspicious', () => {
  expect(chooseWindows(evenly([1e-3, 0.3, ...Array(8).fill(0)]), 'x'.repeat(1000))).toMatchObject([
    { score: 0.3 },
  ]);
});

it('covers exactly what the windows cover, in short pieces that do not overlap', () => {
  const window = fc
    .tuple(fc.nat(2000), fc.nat(1500))
    .map(([start, size]) => ({ start, end: start + size, score: 0 }));
  const places = (windows: { start: number; end: number }[]) =>
    windows.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at));
  fc.assert(
    fc.property(fc.array(window, { maxLength: 6 }), (windows) => {
      const tidy = tidyWindows(windows);
      expect(places(tidy)).toEqual([...new Set(places(windows))].sort((a, b) => a - b));
      expect(tidy.filter(({ start, end }) => end - start > 360)).toEqual([]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
