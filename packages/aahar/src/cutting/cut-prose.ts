import { forEachWord, sentences, stem } from '@ojas/core';
import type { CutRules } from './cut.js';
import { fitPieces, longestFitting } from './fit-pieces.js';
import { queryMatches } from './query-match.js';

const ELLIPSIS = '… ';
/** The opening sentence says what "it" and "she" mean in the rest. */
const OPENING_BONUS = 0.3;
/** An answer often runs on from the sentence that matches. */
const FOLLOWER_SHARE = 0.25;
const MIN_CLIPPED_WORDS = 6;

/** The run of whole words in an over-long sentence that fits and holds the most of the query. */
function clip(sentence: string, budget: number, { count, queryWeights }: CutRules): string | undefined {
  const spans: { start: number; end: number; weight: number }[] = [];
  forEachWord(sentence, (word, start, end) =>
    spans.push({ start, end, weight: queryWeights.get(stem(word)) ?? 0 }),
  );
  const run = (first: number, length: number): string => {
    const text = sentence.slice(spans[first]?.start, spans[first + length - 1]?.end);
    return `${first > 0 ? ELLIPSIS : ''}${text} …`;
  };
  const lengthFrom = (first: number): number =>
    longestFitting(spans.length - first, (length) => count(run(first, length)) <= budget);

  const width = lengthFrom(0);
  let best = { first: 0, weight: -1 };
  let weight = 0;
  spans.forEach((span, index) => {
    weight += span.weight - (spans[index - width]?.weight ?? 0);
    if (weight > best.weight + 1e-9) best = { first: Math.max(0, index - width + 1), weight };
  });
  // The best run ends on a match. Sliding on until it also starts near one centres the matches.
  const slack = spans.slice(best.first, best.first + width).findIndex((span) => span.weight > 0);
  const first = Math.min(best.first + Math.max(0, Math.floor(slack / 2)), Math.max(0, spans.length - width));
  const length = lengthFrom(first);
  return length >= MIN_CLIPPED_WORDS ? run(first, length) : undefined;
}

/** The sentences that best match the query, word for word and in order, with an ellipsis for each gap. */
export function cutProse(text: string, budget: number, rules: CutRules): string | undefined {
  const found = sentences(text);
  if (found.length === 0) return undefined;
  const texts = found.map(({ start }, index) => text.slice(start, found[index + 1]?.start));
  const matches = queryMatches(texts, rules);
  const weights = matches.map(
    (match, index) => match + FOLLOWER_SHARE * (matches[index - 1] ?? 0) + OPENING_BONUS / (1 + index) ** 2,
  );
  const best = texts[weights.indexOf(weights.reduce((a, b) => Math.max(a, b)))] as string;
  const clipped = rules.count(`${ELLIPSIS}${best}…`) > budget ? clip(best, budget, rules) : undefined;
  const pieces = { texts, weights, gap: () => ELLIPSIS, join: (parts: string[]) => parts.join('').trimEnd() };
  return clipped ?? fitPieces(pieces, budget, rules.count);
}
