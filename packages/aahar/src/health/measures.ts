import { type ContextMeasures, type OmissionReason, ratio, sum } from '@ojas/core';
import type { Candidate } from '../selection/candidate.js';

const IRRELEVANT = new Set<OmissionReason | undefined>(['below_threshold', 'off_topic', 'stale', 'noise']);
/** An item is in focus with at least this share of the best relevance. */
const FOCUS_SHARE = 0.25;

export function tokensOf(
  candidates: readonly Candidate[],
  test: (candidate: Candidate) => boolean = () => true,
): number {
  let total = 0;
  for (const candidate of candidates) if (test(candidate)) total += candidate.tokens;
  return total;
}

export function isDuplicate({ omission }: Candidate): boolean {
  return omission?.reason === 'duplicate';
}

/** Judges a pile, and `read`: the part of it that the model gets, with the tokens that it gets. */
export function measureContext(
  offered: readonly Candidate[],
  read: readonly Candidate[],
  tokenBudget: number,
): ContextMeasures {
  const offeredTokens = tokensOf(offered);
  const distinctTokens = offeredTokens - tokensOf(offered, isDuplicate);
  const irrelevantTokens = tokensOf(offered, ({ omission }) => IRRELEVANT.has(omission?.reason));
  const readTokens = tokensOf(read);
  const judged = read.filter(({ relevance }) => relevance !== null);
  const best = judged.reduce((most, { relevance }) => Math.max(most, relevance ?? 0), 0);
  const focusedTokens = tokensOf(
    judged,
    ({ relevance, omission }) => !omission && (relevance ?? 0) >= FOCUS_SHARE * best,
  );
  const soundTokens = sum(read.map(({ tokens, soundness, omission }) => (omission ? 0 : tokens * soundness)));
  return {
    contextQuality: ratio(soundTokens, readTokens),
    cognitiveLoad: offered.length === 0 ? null : ratio(Math.min(readTokens, tokenBudget), tokenBudget),
    attentionFocus: ratio(focusedTokens, tokensOf(judged)),
    signalToNoise: ratio(distinctTokens - irrelevantTokens, distinctTokens),
    tokenEfficiency: ratio(distinctTokens, offeredTokens),
  };
}
