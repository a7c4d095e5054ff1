import { fingerprint, type Memory, parseTimestamp } from '@ojas/core';
import { type Assertion, assertionOf, replaces } from '../meaning/assertion.js';
import { SearchIndex } from '../recall/search-index.js';
import type { MemoryInput } from './memory-input.js';
import type { MemoryRecord, RecordObserver } from './memory-record.js';
import type { MemoryStore, Succession } from './memory-store.js';
import { MultiMap } from './multi-map.js';

/** Only this many of the newest memories on one matter are weighed against a new one. */
const MAX_RIVALS = 16;
/** A source may update what a slightly more trusted one said, and nothing beyond that. */
const TRUST_TOLERANCE = 0.15;

interface Entry {
  contentKey: string;
  print: number;
  assertion: Assertion | undefined;
}

export function timeOf({ timestamp }: Pick<Memory, 'timestamp'>): number {
  return parseTimestamp(timestamp) ?? 0;
}

export function mayOverrule(newer: Pick<Memory, 'trust' | 'confidence'>, older: typeof newer): boolean {
  return newer.trust >= older.trust - TRUST_TOLERANCE && newer.confidence > older.confidence / 2;
}

/** Ways to find memories by their text. It is all derived, and catches up with the records when asked. */
export class Catalogue implements RecordObserver {
  readonly #store: MemoryStore;
  readonly #entries = new Map<string, Entry>();
  readonly #byPrint = new MultiMap<number, string>();
  readonly #byMatter = new MultiMap<string, string>();
  readonly #behind = new Set<string>();
  #index: SearchIndex | undefined;

  constructor(store: MemoryStore) {
    this.#store = store;
    store.state.observe(this);
  }

  get index(): SearchIndex {
    return this.catchUp();
  }

  changed(id: string, record: MemoryRecord | undefined): void {
    if (!this.#index || record?.contentKey === this.#entries.get(id)?.contentKey) return;
    this.#behind.delete(id);
    this.#behind.add(id);
  }

  reset(): void {
    this.#index = undefined;
    this.#behind.clear();
    this.#entries.clear();
    this.#byPrint.clear();
    this.#byMatter.clear();
  }

  catchUp(): SearchIndex {
    if (this.#index?.isMostlyGaps) this.reset();
    const ids = this.#index ? this.#behind : this.#store.all().map(({ id }) => id);
    const index = (this.#index ??= new SearchIndex());
    for (const id of ids) {
      this.#drop(index, id);
      this.#add(index, id);
    }
    this.#behind.clear();
    return index;
  }

  /** The first memory stored whose text has the same fingerprint as this one's. */
  firstCopyOf(id: string): string | undefined {
    const entry = this.#entries.get(id);
    return entry && this.#byPrint.first(entry.print);
  }

  /** The stored memory that makes a write needless: the same text, and nothing else that is new. */
  alreadyHolding(memory: Memory, input: MemoryInput): MemoryRecord | undefined {
    this.catchUp();
    const ids =
      input.id === undefined ? this.#byPrint.newest(fingerprint(memory.content), MAX_RIVALS) : [input.id];
    return ids
      .flatMap((id) => this.#store.get(id) ?? [])
      .find(
        (record) =>
          record.supersededBy === undefined &&
          record.confidence === memory.confidence &&
          record.trust === memory.trust &&
          record.source === memory.source &&
          record.kind === memory.kind &&
          record.timestamp === (input.timestamp ?? record.timestamp) &&
          this.#store.textOf(record) === memory.content,
      );
  }

  /** Timestamps decide which is the update, so history may be loaded in any order. */
  succession(memory: Memory): Succession {
    const assertion = assertionOf(memory.content);
    const supersedes: string[] = [];
    if (!assertion) return { supersedes };
    this.catchUp();
    let supersededBy: string | undefined;
    for (const id of this.#byMatter.newest(assertion.matter, MAX_RIVALS)) {
      const rival = this.#store.get(id);
      const said = this.#entries.get(id)?.assertion;
      if (!rival || !said || id === memory.id) continue;
      const isCurrent = rival.supersededBy === undefined || rival.supersededBy === memory.id;
      if (!isCurrent) continue;
      if (timeOf(rival) <= timeOf(memory)) {
        if (replaces(assertion, said) && mayOverrule(memory, rival)) supersedes.push(id);
      } else if (replaces(said, assertion) && mayOverrule(rival, memory)) supersededBy = id;
    }
    return { supersedes, supersededBy };
  }

  #add(index: SearchIndex, id: string): void {
    const record = this.#store.get(id);
    const text = record && this.#store.textOf(record);
    if (!record || text === undefined) return;
    const entry = { contentKey: record.contentKey, print: fingerprint(text), assertion: assertionOf(text) };
    this.#entries.set(id, entry);
    this.#byPrint.add(entry.print, id);
    if (entry.assertion) this.#byMatter.add(entry.assertion.matter, id);
    index.add(id, text, timeOf(record));
  }

  #drop(index: SearchIndex, id: string): void {
    const entry = this.#entries.get(id);
    if (!entry) return;
    this.#entries.delete(id);
    this.#byPrint.delete(entry.print, id);
    if (entry.assertion) this.#byMatter.delete(entry.assertion.matter, id);
    index.remove(id);
  }
}
