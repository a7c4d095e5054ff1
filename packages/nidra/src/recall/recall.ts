import { integerIn, isStopWord, MEMORY_KINDS, numberIn, parseInput, words } from '@ojas/core';
import * as z from 'zod';
import { rootOf } from '../meaning/root.js';
import type { Catalogue } from '../store/catalogue.js';
import type { MemoryRecord, StoredMemory } from '../store/memory-record.js';
import type { MemoryStore } from '../store/memory-store.js';
import { best, bm25 } from './bm25.js';

const optionsSchema = z.strictObject({
  limit: integerIn(0, 1000).default(10),
  kind: z.enum(MEMORY_KINDS).optional(),
  minTrust: numberIn(0, 1).default(0),
});
export type RecallOptions = z.input<typeof optionsSchema>;

export function recall(
  store: MemoryStore,
  catalogue: Catalogue,
  query: string,
  options?: RecallOptions,
): StoredMemory[] {
  const text = parseInput('The query', z.string(), query);
  const { limit, kind, minTrust } = parseInput('Recall options', optionsSchema, options ?? {});
  const { index } = catalogue;
  const terms = words(text).flatMap((word) => (isStopWord(word) ? [] : (index.term(rootOf(word)) ?? [])));
  const scores = bm25(index, new Map(terms.map((term) => [term, index.rarity(term)])));
  const records = best(index, scores, Math.max(limit, 1), ({ id }) => {
    const record = store.get(id) as MemoryRecord;
    return record.trust >= minTrust && record.kind === (kind ?? record.kind);
  }).map(({ id }) => store.get(id) as MemoryRecord);
  records.sort((a, b) => Number(a.supersededBy !== undefined) - Number(b.supersededBy !== undefined));
  const memories = store.view(records.slice(0, limit));
  store.appendBatch(
    'memories_recalled',
    memories.map(({ id }) => id),
  );
  return memories;
}
