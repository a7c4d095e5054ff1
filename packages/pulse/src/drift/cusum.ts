/** Page's cumulative sum of the evidence that something has changed for the worse. */
export interface Cusum {
  sum: number;
  /** Observations since the sum was last zero, which is the best guess at when the change began. */
  age: number;
  /** Latched from the alarm until the sum has drained to zero. */
  alarmed: boolean;
}

export function newCusum(): Cusum {
  return { sum: 0, age: 0, alarmed: false };
}

/** Returns whether this observation raised the alarm. */
export function accumulate(cusum: Cusum, evidence: number, threshold: number): boolean {
  // Capped, so that recovery after a long drift takes no longer than after a short one.
  cusum.sum = Math.min(threshold, Math.max(0, cusum.sum + evidence));
  cusum.age = cusum.sum === 0 ? 0 : cusum.age + 1;
  const wasAlarmed = cusum.alarmed;
  cusum.alarmed = wasAlarmed ? cusum.sum > 0 : cusum.sum >= threshold;
  return cusum.alarmed && !wasAlarmed;
}
