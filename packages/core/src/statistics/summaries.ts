export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** `null` for no data, like every summary in Ojas. */
export function mean(values: readonly number[]): number | null {
  return ratio(sum(values), values.length);
}

export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** The `q` quantile (0 to 1), interpolated between neighbours. */
export function quantile(values: readonly number[], q: number): number | null {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  const position = clamp(q) * (sorted.length - 1);
  const below = sorted[Math.floor(position)] as number;
  const above = sorted[Math.ceil(position)] as number;
  return below + (above - below) * (position % 1);
}

export function clamp(value: number, min = 0, max = 1): number {
  return Math.min(max, Math.max(min, value));
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The inverse of `sigmoid`. A `margin` keeps the chance that far from 0 and 1, and so the result finite. */
export function logit(chance: number, margin = 0): number {
  const bounded = clamp(chance, margin, 1 - margin);
  return Math.log(bounded / (1 - bounded));
}
