import type { TokenEstimator } from '@ojas/core';

/** A text as a row of pieces, any of which can be left out. */
export interface Pieces {
  texts: readonly string[];
  /** The higher, the sooner a piece is kept. */
  weights: readonly number[];
  /** What stands in for the pieces from `first` to `last`. */
  gap: (first: number, last: number) => string;
  /** Puts kept pieces and gaps together. */
  join: (parts: string[]) => string;
}

function render({ texts, gap, join }: Pieces, chosen: readonly number[]): string {
  const parts: string[] = [];
  let next = 0;
  for (const index of chosen.toSorted((a, b) => a - b)) {
    if (index > next) parts.push(gap(next, index - 1));
    parts.push(texts[index] as string);
    next = index + 1;
  }
  if (next < texts.length) parts.push(gap(next, texts.length - 1));
  return join(parts);
}

/** The weightiest pieces that fit in `budget`, in their own order, or `undefined` if none does. */
export function fitPieces(pieces: Pieces, budget: number, count: TokenEstimator): string | undefined {
  const { texts, weights, join } = pieces;
  const last = texts.length - 1;
  const frameTokens = count(join([]));
  const separatorTokens = (count(join(['a', 'a', 'a', 'a', 'a'])) - count(join(['aaaaa']))) / 4;
  const gapTokens = count(pieces.gap(last, last)) + separatorTokens;
  const chosen = new Set<number>();
  const bordersGap = (index: number): number => Number(index >= 0 && index <= last && !chosen.has(index));

  let room = budget - frameTokens - gapTokens;
  const byWeight = texts
    .map((_, index) => index)
    .sort((a, b) => (weights[b] as number) - (weights[a] as number));
  for (const index of byWeight) {
    const newGaps = bordersGap(index - 1) + bordersGap(index + 1) - 1;
    const overhead = separatorTokens + newGaps * gapTokens;
    if (overhead > room) continue;
    const cost = overhead + count(texts[index] as string);
    if (cost > room) continue;
    chosen.add(index);
    room -= cost;
  }

  // Tokens do not quite add up across pieces, so only a count of the whole is trusted.
  const order = [...chosen];
  for (let kept = order.length, step = 1; kept > 0; kept -= Math.min(step, Math.ceil(kept / 2)), step *= 2) {
    const text = render(pieces, order.slice(0, kept));
    if (count(text) <= budget) return text;
  }
  return undefined;
}

/** The greatest length up to `most` that `fits`, or 0. Doubling first keeps the cost near that of the answer. */
export function longestFitting(most: number, fits: (length: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= most && fits(high)) [low, high] = [high, high * 2];
  high = Math.min(high, most + 1);
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}
