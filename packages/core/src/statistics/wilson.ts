import { OjasError } from '../errors/index.js';

export interface Interval {
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;

/** The Wilson score interval for a share, at 95% by default. No trials leaves all of 0 to 1 open. */
export function wilsonInterval(successes: number, trials: number, z: number = Z_95): Interval {
  if (!(successes >= 0 && successes <= trials && Number.isFinite(trials))) {
    throw new OjasError(
      'INVALID_INPUT',
      `Successes must be from 0 to the trials (got ${successes} of ${trials}).`,
    );
  }
  if (trials === 0) return { low: 0, high: 1 };
  const centre = (successes + (z * z) / 2) / (trials + z * z);
  const margin =
    (z * Math.sqrt((successes * (trials - successes)) / trials + (z * z) / 4)) / (trials + z * z);
  return { low: successes === 0 ? 0 : centre - margin, high: successes === trials ? 1 : centre + margin };
}
