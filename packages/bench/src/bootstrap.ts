import { type Interval, pick, quantile, type Random } from '@ojas/core';

const RESAMPLES = 1000;

/**
 * A 95% percentile bootstrap interval, resampling within each stratum. A single row says nothing about
 * spread, so it gives no interval. Nor does a statistic that often comes out infinite.
 */
export function bootstrapInterval<Row>(
  strata: readonly (readonly Row[])[],
  statistic: (strata: readonly (readonly Row[])[]) => number | null,
  random: Random,
): Interval | undefined {
  if (strata.every((rows) => rows.length < 2)) return undefined;
  const estimates = Array.from({ length: RESAMPLES }, () =>
    statistic(strata.map((rows) => rows.map(() => pick(rows, random)))),
  ).filter((estimate) => estimate !== null);
  const low = quantile(estimates, 0.025);
  const high = quantile(estimates, 0.975);
  return low !== null && high !== null && Number.isFinite(high - low) ? { low, high } : undefined;
}
