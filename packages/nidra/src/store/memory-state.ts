import type { HealthEvent, KnownHealthEvent, Reducer } from '@ojas/core';
import type { Settings } from '../policy.js';
import { freshWarmth, heated, type Warmth } from '../temperature/warmth.js';
import { Journal, type JournalSnapshot } from './journal.js';
import type { MemoryRecord, RecordObserver } from './memory-record.js';
import { TextReferences } from './text-references.js';

const MARK_CHARS = 12;

interface Snapshot {
  records: MemoryRecord[];
  journal: JournalSnapshot;
}

/** Which memories exist, and how they stood before each recent change. */
export class MemoryState implements Reducer<Snapshot> {
  readonly name = 'nidra.memories';
  readonly #settings: Settings;
  readonly #observers: RecordObserver[] = [];
  readonly #records = new Map<string, MemoryRecord>();
  /** `supersededBy`, the other way round. */
  readonly #predecessors = new Map<string, Set<string>>();
  #journal: Journal;
  #texts = new TextReferences();

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#journal = new Journal(settings.maxChanges);
  }

  get records(): ReadonlyMap<string, MemoryRecord> {
    return this.#records;
  }

  get journal(): Journal {
    return this.#journal;
  }

  observe(observer: RecordObserver): void {
    this.#observers.push(observer);
  }

  takeUnusedTexts(): string[] {
    return this.#texts.takeUnused();
  }

  apply(event: KnownHealthEvent): void {
    switch (event.eventType) {
      case 'memory_stored':
        return this.#store(event);
      case 'memory_reinforced':
        return this.#reinforce(event);
      case 'memory_forgotten':
        return this.#forget(event);
      case 'memories_rolled_back':
        return this.#rollBack(event);
      case 'memories_pruned':
        return event.details.ids.forEach((id) => this.#remove(event, id));
      case 'memories_recalled':
        return this.#warm(event.details.ids, (warmth) => heated(warmth, event.details.atMs, this.#settings));
      case 'memories_went_cold':
        return this.#warm(event.details.ids, (warmth) => ({ ...warmth, cold: true }));
      default:
    }
  }

  snapshot(): Snapshot {
    return { records: [...this.#records.values()], journal: this.#journal.snapshot() };
  }

  restore({ records, journal }: Snapshot): void {
    this.#records.clear();
    this.#predecessors.clear();
    this.#texts = new TextReferences();
    this.#journal = new Journal(this.#settings.maxChanges, journal.floor);
    for (const observer of this.#observers) observer.reset();
    for (const record of records) {
      this.#texts.hold(record);
      this.#set(record.id, record);
    }
    for (const change of journal.changes) {
      this.#texts.hold(change.before);
      this.#texts.release(this.#journal.add(change)?.before);
    }
  }

  #store(event: HealthEvent<'memory_stored'>): void {
    const { atMs, supersedes, ...fields } = event.details;
    this.#unlink(event, fields.id);
    this.#change(event, fields.id, { ...fields, seq: event.seq, warmth: freshWarmth(atMs) });
    for (const id of supersedes) this.#amend(event, id, { supersededBy: fields.id });
  }

  #reinforce(event: HealthEvent<'memory_reinforced'>): void {
    const { id, confidence, sourceTraceIds, atMs } = event.details;
    this.#amend(event, id, { confidence, sourceTraceIds });
    this.#warm([id], (warmth) => heated(warmth, atMs, this.#settings));
  }

  #forget(event: HealthEvent<'memory_forgotten'>): void {
    this.#remove(event, event.details.id);
    for (const change of this.#journal.after(0)) {
      if (change.id !== event.details.id) continue;
      this.#texts.release(change.before);
      change.before = undefined;
    }
  }

  #rollBack(event: HealthEvent<'memories_rolled_back'>): void {
    const { toSeq, atMs } = event.details;
    const targets = this.#journal.firstAfter(toSeq);
    for (const observer of this.#observers) observer.reset();
    // Journalling the rollback may push out the very changes that it is undoing.
    for (const { before } of targets) this.#texts.hold(before);
    for (const { id, before } of targets) {
      const warmth = this.#records.get(id)?.warmth ?? freshWarmth(atMs);
      this.#change(event, id, before && { ...before, warmth });
    }
    for (const { id, before } of targets) {
      this.#texts.release(before);
      const successor = before?.supersededBy;
      const isForgotten = successor !== undefined && !this.#records.has(successor);
      if (isForgotten) this.#amend(event, id, { supersededBy: undefined });
    }
  }

  #remove(event: HealthEvent, id: string): void {
    this.#unlink(event, id);
    this.#change(event, id, undefined);
  }

  /** What a memory had replaced passes to its own successor, or else is current again. */
  #unlink(event: HealthEvent, id: string): void {
    const supersededBy = this.#records.get(id)?.supersededBy;
    const predecessors = Array.from(this.#predecessors.get(id) ?? []).sort();
    for (const older of predecessors) this.#amend(event, older, { supersededBy });
  }

  #amend(event: HealthEvent, id: string, fields: Partial<MemoryRecord>): void {
    const record = this.#records.get(id);
    if (record) this.#change(event, id, { ...record, ...fields });
  }

  #change({ seq, hash }: HealthEvent, id: string, record: MemoryRecord | undefined): void {
    const before = this.#records.get(id);
    if (!before && !record) return;
    this.#texts.hold(record);
    this.#set(id, record);
    const change = { seq, mark: hash.slice(0, MARK_CHARS), id, existed: before !== undefined, before };
    this.#texts.release(this.#journal.add(change)?.before);
  }

  /** Temperature is not journalled: reads would crowd out the changes that matter. */
  #warm(ids: readonly string[], next: (warmth: Warmth) => Warmth): void {
    for (const id of ids) {
      const record = this.#records.get(id);
      if (record) this.#set(id, { ...record, warmth: next(record.warmth) });
    }
  }

  #set(id: string, record: MemoryRecord | undefined): void {
    const from = this.#records.get(id)?.supersededBy;
    if (from !== undefined) {
      const ids = this.#predecessors.get(from);
      if (ids?.delete(id) && ids.size === 0) this.#predecessors.delete(from);
    }
    const to = record?.supersededBy;
    if (to !== undefined)
      this.#predecessors.set(to, (this.#predecessors.get(to) ?? new Set<string>()).add(id));

    if (record) this.#records.set(id, record);
    else this.#records.delete(id);
    for (const observer of this.#observers) observer.changed(id, record);
  }
}
