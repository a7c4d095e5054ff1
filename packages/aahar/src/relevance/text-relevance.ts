import { sigmoid } from '@ojas/core';
import { isTaskTerm } from './common-terms.js';
import { type HopSignals, hopFinder } from './hop-signals.js';
import { type Match, type MatchSignals, matchQuery } from './match-signals.js';
import type { Pile } from './pile.js';
import { queryShares } from './term-weights.js';

/** The second round lets a passage that was reached by a link lead on to another. */
const HOP_ROUNDS = 2;
/** The link from which a passage is on topic without a word of the query. */
const MIN_LINK = 0.05;

/** Two logistic models: one from the query alone, and one that adds links to the best passages. */
export interface RankingWeights {
  direct: { bias: number; weights: MatchSignals };
  linked: { bias: number; weights: MatchSignals & HopSignals };
}

export interface TextRelevance {
  /** How likely the passage is to help with the query, 0 to 1. */
  likelihood: number;
  /** The share of the query that it holds in names. */
  entityOverlap: number;
  /** Whether it shares a term with the query, or a name with one of the best passages. */
  onTopic: boolean;
}

function weigh<Name extends string>(
  signals: Record<Name, number>,
  weights: Record<NoInfer<Name>, number>,
): number {
  let total = 0;
  for (const name in signals) total += weights[name] * signals[name];
  return total;
}

export function directLikelihoods(
  matches: readonly Match[],
  { bias, weights }: RankingWeights['direct'],
): number[] {
  return matches.map(({ held, signals }) => (held.length > 0 ? sigmoid(bias + weigh(signals, weights)) : 0));
}

/** `undefined` if no passage shares a topic word with the query, which then says nothing about any of them. */
export function textRelevance(pile: Pile, { direct, linked }: RankingWeights): TextRelevance[] | undefined {
  const shares = queryShares(pile);
  if (!shares.some((share, term) => share > 0 && !isTaskTerm(pile.stems[term] as string))) return undefined;
  const matches = matchQuery(pile, shares);
  const findHops = hopFinder(pile, shares, matches);
  const matchLogits = matches.map(({ signals }) => linked.bias + weigh(signals, linked.weights));
  const onTopic = matches.map(({ held }) => held.length > 0);

  let likelihoods = directLikelihoods(matches, direct);
  for (let round = 0; round < HOP_ROUNDS; round++) {
    const hopsOf = findHops(likelihoods);
    likelihoods = matches.map((_, index) => {
      const hop = hopsOf(index);
      onTopic[index] ||= Math.max(hop.named, hop.naming, hop.sharedName) >= MIN_LINK;
      return onTopic[index] ? sigmoid((matchLogits[index] as number) + weigh(hop, linked.weights)) : 0;
    });
  }
  return matches.map(({ held }, index) => ({
    likelihood: likelihoods[index] as number,
    entityOverlap: held.reduce(
      (total, term) => (pile.isName(term) ? total + (shares[term] as number) : total),
      0,
    ),
    onTopic: onTopic[index] as boolean,
  }));
}
