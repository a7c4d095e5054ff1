import { RingBuffer } from '@ojas/core';
import type { MemoryRecord } from './memory-record.js';

/** An event that changed a memory. The start of its hash tells this history from any other. */
export interface Position {
  readonly seq: number;
  readonly mark: string;
}

export interface Change extends Position {
  readonly id: string;
  readonly existed: boolean;
  /** Absent if the memory was new, or has since been forgotten. */
  before?: MemoryRecord;
}

export interface JournalSnapshot {
  floor: Position;
  changes: Change[];
}

/** The newest changes, each with what it overwrote. Rollbacks and deltas both read it. */
export class Journal {
  readonly #changes: RingBuffer<Change>;
  #floor: Position;

  constructor(capacity: number, floor: Position = { seq: 0, mark: 'start' }) {
    this.#changes = new RingBuffer(capacity);
    this.#floor = floor;
  }

  /** The earliest position that all later changes are known from. */
  get floor(): Position {
    return this.#floor;
  }

  get head(): Position {
    return this.#changes.at(-1) ?? this.#floor;
  }

  /** Returns the change that was pushed out, if any. */
  add(change: Change): Change | undefined {
    const evicted = this.#changes.push(change);
    if (evicted) this.#floor = { seq: evicted.seq, mark: evicted.mark };
    return evicted;
  }

  /** The changes after `seq`, oldest first. */
  after(seq: number): Change[] {
    const found: Change[] = [];
    for (let index = this.#changes.size - 1; index >= 0; index--) {
      const change = this.#changes.at(index) as Change;
      if (change.seq <= seq) break;
      found.push(change);
    }
    return found.reverse();
  }

  /** For each memory that changed after `seq`, the first change, which shows how it stood then. */
  firstAfter(seq: number): Change[] {
    const first = new Map<string, Change>();
    for (const change of this.after(seq)) if (!first.has(change.id)) first.set(change.id, change);
    return [...first.values()];
  }

  snapshot(): JournalSnapshot {
    return { floor: this.#floor, changes: this.#changes.toArray() };
  }
}
