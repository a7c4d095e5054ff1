import { integerIn, OjasError, parseInput } from '@ojas/core';
import * as z from 'zod';
import type { MemoryStore } from './memory-store.js';

export interface RollbackResult {
  /** The ids of the memories that are back as they were. */
  restored: string[];
  /** The ids of those that did not exist then. */
  removed: string[];
  /** Rolling back to this `seq` undoes the rollback. */
  undoSeq: number;
}

export function rollBack(store: MemoryStore, seq: number): RollbackResult {
  const { log, clock } = store.context;
  const undoSeq = log.head.seq;
  const toSeq = parseInput('The seq to roll back to', integerIn(0, undoSeq), seq);
  const { journal } = store.state;
  if (toSeq < journal.floor.seq) {
    throw new OjasError(
      'LIMIT_EXCEEDED',
      `Memory can be rolled back to seq ${journal.floor.seq} at the earliest. Raise maxChanges to keep more.`,
    );
  }

  const changes = journal.firstAfter(toSeq);
  const restored = changes.filter(({ before }) => before).map(({ id }) => id);
  const removed = changes.filter(({ id, before }) => !before && store.get(id)).map(({ id }) => id);
  if (restored.length + removed.length > 0) {
    store.append({ eventType: 'memories_rolled_back', severity: 'low', details: { toSeq, atMs: clock() } });
  }
  return { restored, removed, undoSeq };
}

/** It also reaches a memory that was pruned or rolled back, whose text is still kept for a rollback. */
export function forget(store: MemoryStore, given: string): boolean {
  const id = parseInput('The id to forget', z.string(), given);
  const record =
    store.get(id) ?? store.state.journal.after(0).find((change) => change.id === id && change.before)?.before;
  if (!record) return false;
  store.append({ eventType: 'memory_forgotten', details: { id }, causes: [record.seq] });
  return true;
}
