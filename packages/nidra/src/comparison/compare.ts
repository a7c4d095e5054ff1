import { type Differences, differences, type Extra } from './differences.js';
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

const SIMILAR: Comparison = {
  relation: 'unrelated',
  basis: 'They share most of their words, and differ in no name, figure or denial.',
  isSimilar: true,
};
const MAX_OWN_WORDS = 2;

function keepsMostWords({ tokens }: Statement, own: readonly Extra[]): boolean {
  const isPlain = ({ token, isContrasted }: Extra): boolean => token.kind === 'word' && !isContrasted;
  return own.length <= Math.min(MAX_OWN_WORDS, tokens.length / 3) && own.every(isPlain);
}

/** As "The user prefers dark mode" and "The user likes dark mode" do. */
function differOnlyInVerb({ assertion: a }: Statement, { assertion: b }: Statement): boolean {
  if (!a || !b || a.matter === b.matter) return false;
  return a.denied === b.denied && a.subject.join() === b.subject.join() && a.value.join() === b.value.join();
}

/** Too weak a sign for a merge, and enough to be worth a look. */
function mayBeRewording(older: Statement, newer: Statement, found: Differences): boolean {
  return (
    keepsMostWords(newer, found.added) &&
    keepsMostWords(older, found.dropped) &&
    (differOnlyInVerb(older, newer) || mayBeDuplicate(older, newer, found))
  );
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
  if (!mayConflict(older, newer, found) || predict(conflict.network, features) < conflict.from) {
    return mayBeRewording(older, newer, found) ? SIMILAR : OWN_CONTENT;
  }
  const sign = found.denial > 0 ? 'a denial' : found.figureChange >= 0 ? 'a figure' : 'a detail';
  return { relation: 'conflict', basis: `They seem to be about one thing, and differ in ${sign}.` };
}
