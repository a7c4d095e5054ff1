import { differences } from './differences.js';
import { pairFeatures } from './features.js';
import { PAIR_MODEL } from './model.generated.js';
import { type Network, predict } from './network.js';
import { type Comparison, OWN_CONTENT, plainRelation } from './rules.js';
import type { Statement } from './statement.js';
import { mayBeDuplicate, mayConflict } from './vetoes.js';
import { isRotation } from './word-order.js';

export interface PairModel {
  duplicate: { network: Network; from: number };
  /** It tells a conflict from an unrelated pair, and knows nothing of duplicates. */
  conflict: { network: Network; from: number };
}

/** Rules settle the plain cases and veto risky answers. A small fitted model weighs the rest. */
export function compareStatements(
  older: Statement,
  newer: Statement,
  model: PairModel = PAIR_MODEL,
): Comparison {
  const found = differences(older, newer);
  const plain = plainRelation(older, newer, found);
  if (plain) return plain;

  const features = pairFeatures(older, newer, found);
  const { duplicate, conflict } = model;
  const isAlike = isRotation(older, newer) || predict(duplicate.network, features) >= duplicate.from;
  if (isAlike && mayBeDuplicate(older, newer, found)) {
    return { relation: 'duplicate', basis: 'The newer seems to reword or shorten the older.' };
  }
  if (!mayConflict(older, newer, found) || predict(conflict.network, features) < conflict.from)
    return OWN_CONTENT;
  const sign = found.denial > 0 ? 'a denial' : found.figureChange >= 0 ? 'a figure' : 'a detail';
  return { relation: 'conflict', basis: `They seem to be about one thing, and differ in ${sign}.` };
}
