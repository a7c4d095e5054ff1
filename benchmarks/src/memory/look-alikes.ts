import { SimilarityFinder } from '../../../packages/nidra/dist/audit/similar-pairs.js';
import { type Document, SearchIndex } from '../../../packages/nidra/dist/recall/search-index.js';
import type { Chat } from './chats.js';

/**
 * The pairs of messages that an audit would compare, apart from those that a question cites. Nearly all are on
 * one topic and yet compatible, which is the common case in a real store. No one has checked them.
 */
export function lookAlikes({ memories, questions }: Chat): [older: string, newer: string][] {
  const cited = new Set(questions.flatMap(({ gold }) => gold));
  const texts = new Map(memories.filter(({ id }) => !cited.has(id)).map(({ id, text }) => [id, text]));
  const index = new SearchIndex();
  for (const [id, text] of texts) index.add(id, text, 0);
  const finder = new SimilarityFinder(index);
  return [...texts].flatMap(([id, text]) =>
    finder
      .before(index.get(id) as Document)
      .map((older): [string, string] => [texts.get(older.id) as string, text]),
  );
}
