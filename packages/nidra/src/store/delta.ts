import type { Journal, Position } from './journal.js';
import type { MemoryRecord, StoredMemory } from './memory-record.js';
import type { MemoryStore } from './memory-store.js';

export interface MemoryDelta {
  added: StoredMemory[];
  changed: StoredMemory[];
  deleted: string[];
  /** Pass it to the next call. */
  cursor: string;
  /** Set when the given cursor cannot be used. Drop your copy: `added` then holds every memory. */
  syncAgain?: { reason: 'unknown_cursor' | 'expired_cursor'; message: string };
}

const CURSOR = /^(\d{1,15})-\w{1,32}$/;

function cursorOf({ seq, mark }: Position): string {
  return `${seq}-${mark}`;
}

function locate(journal: Journal, cursor: unknown): number | 'unknown_cursor' | 'expired_cursor' {
  const seq = Number(typeof cursor === 'string' ? CURSOR.exec(cursor)?.[1] : undefined);
  if (Number.isNaN(seq)) return 'unknown_cursor';
  if (seq < journal.floor.seq) return 'expired_cursor';
  const position = seq === journal.floor.seq ? journal.floor : journal.after(seq - 1)[0];
  return position && cursorOf(position) === cursor ? seq : 'unknown_cursor';
}

export function deltaSince(store: MemoryStore, given: string | undefined): MemoryDelta {
  const { journal } = store.state;
  const cursor = cursorOf(journal.head);
  const everything = (): MemoryDelta => ({
    added: store.view(store.all()),
    changed: [],
    deleted: [],
    cursor,
  });
  if (given === undefined) return everything();

  const seq = locate(journal, given);
  if (typeof seq === 'string') {
    const problem =
      seq === 'expired_cursor' ? 'is older than the changes that are kept' : 'is not from this memory store';
    const message = `The cursor ${problem}. Sync again: replace your copy with the memories in "added".`;
    return { ...everything(), syncAgain: { reason: seq, message } };
  }

  const added: MemoryRecord[] = [];
  const changed: MemoryRecord[] = [];
  const deleted: string[] = [];
  for (const { id, existed } of journal.firstAfter(seq)) {
    const record = store.get(id);
    if (record) (existed ? changed : added).push(record);
    else if (existed) deleted.push(id);
  }
  return { added: store.view(added), changed: store.view(changed), deleted, cursor };
}
