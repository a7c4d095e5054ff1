import type { ContextItem } from '@ojas/core';

/** The most that each fault takes from an item's worth. Old facts are often still true, so age costs least. */
const AGE_COST = 0.25;
const DISTRUST_COST = 0.5;
const RISK_COST = 0.9;
/** So that an unrated item ranks under a trusted one and over a doubted one. */
const UNKNOWN_TRUST = 0.75;

/** `halfLives` is how far the item trails the newest one. */
export function soundnessOf({ trust = UNKNOWN_TRUST }: ContextItem, halfLives: number, risk: number): number {
  const staleness = halfLives === 0 ? 0 : 1 - 2 ** -halfLives;
  return (1 - AGE_COST * staleness) * (1 - DISTRUST_COST * (1 - trust)) * (1 - RISK_COST * risk);
}
