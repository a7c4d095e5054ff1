import { quantile } from '@ojas/core';

export interface TimingOptions {
  rounds?: number;
  warmUpRounds?: number;
}

/**
 * Each contender's milliseconds, a record for each round. Contenders take turns, in rotating order, so that
 * a busy machine slows them alike and a ratio within one round is fair.
 */
export async function timeRounds<Name extends string>(
  contenders: Record<Name, () => unknown>,
  { rounds = 15, warmUpRounds = 3 }: TimingOptions = {},
): Promise<Record<Name, number>[]> {
  const names = Object.keys(contenders) as Name[];
  const timings: Record<Name, number>[] = [];
  for (let round = 0; round < warmUpRounds + rounds; round++) {
    const timing = {} as Record<Name, number>;
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      const startMs = performance.now();
      await contenders[name]();
      timing[name] = performance.now() - startMs;
    }
    if (round >= warmUpRounds) timings.push(timing);
  }
  return timings;
}

export function median(values: readonly number[]): number | null {
  return quantile(values, 0.5);
}
