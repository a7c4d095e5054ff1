import type { Settings } from '../policy.js';

/** A temperature at one moment, from which any later one follows. */
export interface Warmth {
  readonly heat: number;
  readonly atMs: number;
  /** Its going cold has been reported, and it has not been read since. */
  readonly cold: boolean;
}

export type Cooling = Pick<Settings, 'temperatureHalfLifeMs' | 'coldBelow'>;

export function freshWarmth(atMs: number): Warmth {
  return { heat: 0.5, atMs, cold: false };
}

export function temperatureAt({ heat, atMs }: Warmth, nowMs: number, cooling: Cooling): number {
  return heat * 2 ** (-Math.max(0, nowMs - atMs) / cooling.temperatureHalfLifeMs);
}

/** A read closes half the gap to 1, so even the coldest memory comes back as warm as a new one. */
export function heated(warmth: Warmth, nowMs: number, cooling: Cooling): Warmth {
  return { heat: (1 + temperatureAt(warmth, nowMs, cooling)) / 2, atMs: nowMs, cold: false };
}

export function coldFromMs({ heat, atMs }: Warmth, cooling: Cooling): number {
  return atMs + cooling.temperatureHalfLifeMs * Math.log2(heat / cooling.coldBelow);
}
