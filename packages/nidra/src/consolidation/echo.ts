import { words } from '@ojas/core';
import { rootOf } from '../meaning/root.js';
import { best, bm25 } from '../recall/bm25.js';
import type { SearchIndex } from '../recall/search-index.js';
import type { MemoryRecord } from '../store/memory-record.js';
import type { MemoryStore } from '../store/memory-store.js';

const CANDIDATES = 8;
/** Fewer words in a row than this may be shared by chance. */
const MIN_WORDS = 3;

export interface Echo {
  record: MemoryRecord;
  /** The text says nothing besides. */
  isWhole: boolean;
}

/** The memories that a text repeats word for word, as the result of a recall does. */
export function echoes(text: string, store: MemoryStore, index: SearchIndex): Echo[] {
  const said = words(text);
  const spoken = ` ${said.join(' ')} `;
  const terms = said.flatMap((word) => index.term(rootOf(word)) ?? []);
  const scores = bm25(index, new Map(terms.map((term) => [term, index.rarity(term)])));
  return best(index, scores, CANDIDATES, (document) => document.terms.length <= said.length).flatMap(
    ({ id }) => {
      const record = store.get(id) as MemoryRecord;
      const stored = words(store.textOf(record) ?? '');
      const isWhole = stored.length === said.length;
      const isRepeated = (isWhole || stored.length >= MIN_WORDS) && spoken.includes(` ${stored.join(' ')} `);
      return isRepeated ? { record, isWhole } : [];
    },
  );
}
