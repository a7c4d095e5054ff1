import { type ContextItem, clamp, errorMessage, type Reranker, settleWithin, sigmoid } from '@ojas/core';
import type { Settings } from '../policy.js';
import type { TextRelevance } from './text-relevance.js';

const NO_EVIDENCE: TextRelevance = { likelihood: 0.5, entityOverlap: 0, onTopic: false };
/** A reranker's score from which an item is on topic, though it shares no word with the query. */
const ON_TOPIC_FROM = 0.1;
/** The built-in ranking gives 0 to what it cannot see, and that must not drown out the reranker. */
const LEAST_BUILT_IN = 0.02;
const SUREST = 1e-6;

function logit(probability: number): number {
  const bounded = clamp(probability, SUREST, 1 - SUREST);
  return Math.log(bounded / (1 - bounded));
}

function areScores(answer: unknown, count: number): boolean {
  const scores = Array.from((answer ?? []) as ArrayLike<unknown>);
  return (
    scores.length === count && scores.every((score) => typeof score === 'number' && score >= 0 && score <= 1)
  );
}

/**
 * Averages the reranker's log-odds with the built-in ones. A reranker reads one passage at a time, so on its
 * own it would lose the second hop.
 */
export async function rerank(
  reranker: Reranker,
  query: string,
  items: readonly ContextItem[],
  builtIn: readonly TextRelevance[] | undefined,
  { maxReranked, timeoutMs, relevanceThreshold }: Settings,
): Promise<{ text: readonly TextRelevance[] | undefined; error?: string }> {
  const best = items
    .map((item, index) => ({ item, index, likelihood: (builtIn?.[index] ?? NO_EVIDENCE).likelihood }))
    .filter(({ item }) => (item.relevanceScore ?? Infinity) >= relevanceThreshold)
    .sort((a, b) => b.likelihood - a.likelihood)
    .slice(0, maxReranked);
  if (best.length === 0) return { text: builtIn };

  const passages = best.map(({ item: { title, content } }) => ({ title, content }));
  const answer = await settleWithin(timeoutMs, (signal) => reranker.rerank(query, passages, signal));
  if (answer.status === 'timed_out') return { text: builtIn, error: `No answer within ${timeoutMs} ms.` };
  if (answer.status === 'rejected') return { text: builtIn, error: errorMessage(answer.reason) };
  if (!areScores(answer.value, best.length)) {
    return { text: builtIn, error: `The answer must be ${best.length} numbers from 0 to 1.` };
  }

  const scores = new Map(best.map(({ index }, place) => [index, answer.value[place] as number]));
  const lowest = [...scores.values()].reduce((a, b) => Math.min(a, b));
  const text = items.map((_, index) => {
    const { likelihood, entityOverlap, onTopic } = builtIn?.[index] ?? NO_EVIDENCE;
    const score = scores.get(index) ?? lowest;
    return {
      likelihood: sigmoid((logit(clamp(likelihood, LEAST_BUILT_IN, 1 - LEAST_BUILT_IN)) + logit(score)) / 2),
      entityOverlap,
      onTopic: onTopic || score >= ON_TOPIC_FROM,
    };
  });
  return { text: text.some(({ onTopic }) => onTopic) ? text : undefined };
}
