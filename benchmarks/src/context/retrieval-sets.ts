import { charBasedTokenEstimator, sum } from '@ojas/core';
import { type DataSet, readDataSets, type Split } from '../data/read-rows.js';

export const BUDGET_SHARE = 0.3;

export interface Question {
  split: string;
  query: string;
  answers: string[];
  /** Whether an answer occurs word for word in a gold passage. */
  extractive: boolean;
  passages: { title?: string; text: string; gold: boolean }[];
}

export function readRetrievalSets(dataDir: string, split: Split): DataSet<Question>[] {
  return readDataSets<Question>(dataDir, 'context', split, 'retrieval-').map(({ name, rows }) => ({
    name: name.replace('retrieval-', ''),
    rows,
  }));
}

export function budgetFor({ passages }: Question): number {
  return Math.floor(BUDGET_SHARE * sum(passages.map(({ text }) => charBasedTokenEstimator(text))));
}

export function withoutTitles(question: Question): Question {
  return { ...question, passages: question.passages.map(({ text, gold }) => ({ text, gold })) };
}
