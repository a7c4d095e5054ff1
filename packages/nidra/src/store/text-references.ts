import type { MemoryRecord } from './memory-record.js';

/** Counts the records, live or kept for a rollback, that refer to each text. */
export class TextReferences {
  readonly #counts = new Map<string, number>();
  readonly #unused = new Set<string>();

  hold(record: MemoryRecord | undefined): void {
    if (record) this.#counts.set(record.contentKey, (this.#counts.get(record.contentKey) ?? 0) + 1);
  }

  release(record: MemoryRecord | undefined): void {
    if (!record) return;
    const count = (this.#counts.get(record.contentKey) ?? 0) - 1;
    if (count > 0) {
      this.#counts.set(record.contentKey, count);
    } else {
      this.#counts.delete(record.contentKey);
      this.#unused.add(record.contentKey);
    }
  }

  /** The keys that nothing refers to any more. A reducer may not delete them itself. */
  takeUnused(): string[] {
    if (this.#unused.size === 0) return [];
    const keys = [...this.#unused];
    this.#unused.clear();
    return keys;
  }
}
