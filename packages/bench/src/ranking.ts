import { mean, ratio } from '@ojas/core';

export interface ScoredRow {
  score: number;
  positive: boolean;
}

/** The chance that a positive outscores a negative, with ties counting half. */
export function auroc(rows: readonly ScoredRow[]): number | null {
  const sorted = rows.toSorted((a, b) => a.score - b.score);
  let wins = 0;
  let negativesBelow = 0;
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    let positives = 0;
    do positives += Number(sorted[end++]?.positive);
    while (sorted[end]?.score === sorted[start]?.score);
    const negatives = end - start - positives;
    wins += positives * (negativesBelow + negatives / 2);
    negativesBelow += negatives;
  }
  return ratio(wins, (sorted.length - negativesBelow) * negativesBelow);
}

/** The mean squared error of scores read as probabilities. */
export function brierScore(rows: readonly ScoredRow[]): number | null {
  return mean(rows.map(({ score, positive }) => (score - Number(positive)) ** 2));
}
