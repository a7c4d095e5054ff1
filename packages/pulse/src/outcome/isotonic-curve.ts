import { sum } from '@ojas/core';
import type { Knot } from './calibration-model.js';

export interface WeightedOutcome {
  risk: number;
  success: boolean;
  /** In runs: the weights add up to the number of points. */
  weight: number;
}

interface Pool {
  weight: number;
  riskSum: number;
  successes: number;
}

const MIN_RUNS_PER_KNOT = 10;
const MAX_KNOTS = 20;

/** Half a success and half a failure are added, so that no run is ever certain. */
function knotOf({ weight, riskSum, successes }: Pool): Knot {
  return { risk: riskSum / weight, chance: (successes + 0.5) / (weight + 1) };
}

/**
 * Centred isotonic regression: neighbours are pooled until the chance falls as the risk rises, and each
 * pool becomes one knot at its mean risk. Small pools are merged too, since their chances are mostly noise.
 */
export function isotonicCurve(outcomes: readonly WeightedOutcome[]): Knot[] {
  const minWeight = Math.max(MIN_RUNS_PER_KNOT, sum(outcomes.map(({ weight }) => weight)) / MAX_KNOTS);
  const bins: Pool[] = [];
  let weightLeft = sum(outcomes.map(({ weight }) => weight));
  let lastRisk = Number.NaN;
  for (const { risk, success, weight } of outcomes.toSorted((a, b) => a.risk - b.risk)) {
    let bin = bins.at(-1);
    if (!bin || (bin.weight >= minWeight && weightLeft >= minWeight && risk !== lastRisk)) {
      bin = { weight: 0, riskSum: 0, successes: 0 };
      bins.push(bin);
    }
    absorb(bin, { weight, riskSum: weight * risk, successes: success ? weight : 0 });
    weightLeft -= weight;
    lastRisk = risk;
  }

  const pools: Pool[] = [];
  for (const pool of bins) {
    while (pools.length > 0 && knotOf(pools.at(-1) as Pool).chance <= knotOf(pool).chance) {
      absorb(pool, pools.pop() as Pool);
    }
    pools.push(pool);
  }
  return pools.map(knotOf);
}

function absorb(pool: Pool, other: Pool): void {
  pool.weight += other.weight;
  pool.riskSum += other.riskSum;
  pool.successes += other.successes;
}
