import { mean } from '../statistics/index.js';

/** What every module's `assess()` returns. Assessing changes nothing. */
export interface ModuleHealth<Dimensions> {
  /** 0 to 100, or `null` where there is too little data. */
  score: number | null;
  /** Shares run from 0 to 1 and are `null` without data. Counts are whole numbers. */
  dimensions: Dimensions;
  /** What to do next, in plain English. */
  recommendations: string[];
}

/** A module score: the mean of the shares that are known, where 1 is healthy. */
export function scoreOf(shares: readonly (number | null)[]): number | null {
  const average = mean(shares.filter((share) => share !== null));
  return average === null ? null : Math.round(100 * average);
}
