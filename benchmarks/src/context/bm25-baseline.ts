import { charBasedTokenEstimator, isStopWord, sum, words } from '@ojas/core';
import type { Question } from './retrieval-sets.js';

const K1 = 1.2;
const B = 0.75;

function contentWords(text: string): string[] {
  return words(text).filter((word) => !isStopWord(word));
}

/** Okapi BM25 over title and text. Whole passages are taken in rank order, skipping any that do not fit. */
export function keepByBm25({ query, passages }: Question, tokenBudget: number): Map<number, string> {
  const documents = passages.map(({ title = '', text }) => contentWords(`${title} ${text}`));
  const meanLength = sum(documents.map(({ length }) => length)) / documents.length;
  const wanted = [...new Set(contentWords(query))].map((word) => {
    const holders = documents.filter((document) => document.includes(word)).length;
    return { word, idf: Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5)) };
  });
  const scoreOf = (document: readonly string[]): number =>
    sum(
      wanted.map(({ word, idf }) => {
        const count = document.filter((other) => other === word).length;
        return (idf * count) / (count + K1 * (1 - B + (B * document.length) / meanLength));
      }),
    );

  const ranked = passages.map(({ text }, index) => ({ text, index, score: scoreOf(documents[index] ?? []) }));
  const kept = new Map<number, string>();
  let room = tokenBudget;
  for (const { text, index } of ranked.sort((a, b) => b.score - a.score)) {
    if (charBasedTokenEstimator(text) > room) continue;
    room -= charBasedTokenEstimator(text);
    kept.set(index, text);
  }
  return kept;
}
