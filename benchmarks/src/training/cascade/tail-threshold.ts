import { sum } from '@ojas/core';

const TAIL_ROWS = 20;
/** The part of the allowance that stays with the model, however much of it the built-in tier has used. */
const LEAST_PART = 0.5;

/**
 * The evidence that `share` of harmless rows would reach, where infinite evidence is a block by the built-in tier.
 * So far out, a quantile rests on one or two rows. An exponential tail is fitted to the highest twenty instead:
 * their mean excess is its scale. The result is never below even odds.
 */
export function tailThreshold(evidence: readonly number[], share: number): number {
  const open = evidence.filter((value) => value !== Infinity).sort((a, b) => b - a);
  const wanted = share * evidence.length;
  const allowed = Math.max(wanted - (evidence.length - open.length), LEAST_PART * wanted);
  const foot = open[TAIL_ROWS]!;
  const scale = sum(open.slice(0, TAIL_ROWS)) / TAIL_ROWS - foot;
  return Number(Math.max(0, foot + scale * Math.log(TAIL_ROWS / allowed)).toFixed(2));
}
