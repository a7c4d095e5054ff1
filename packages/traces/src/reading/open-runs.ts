import { BoundedMap, excerpt } from '@ojas/core';
import type { Transcript } from '../formats/transcript.js';

/** A run whose records are spread over a file. */
export interface Assembly {
  finish(): Transcript;
}

export interface RunSink {
  /** Takes a finished run, with the line of its first record. */
  deliver(assembly: Assembly, line: number): void;
  report(message: string, line: number): void;
}

const REMEMBERED_IDS = 100_000;

/**
 * The runs of one kind that may still get more records. No format marks the end of a run, so each stays
 * open until the file ends, or until it is the stalest and its room is needed.
 */
export class OpenRuns<Key, Open extends Assembly> {
  readonly #open: BoundedMap<Key, { assembly: Open; line: number; order: number }>;
  readonly #closedIds = new BoundedMap<string, true>(REMEMBERED_IDS);
  readonly #capacity: number;
  readonly #sink: RunSink;
  #opened = 0;

  constructor(capacity: number, sink: RunSink) {
    this.#open = new BoundedMap(capacity);
    this.#capacity = capacity;
    this.#sink = sink;
  }

  has(key: Key): boolean {
    return this.#open.has(key);
  }

  touch(key: Key, line: number, create: () => Open): Open {
    if (typeof key === 'string' && this.#closedIds.delete(key)) {
      const cause = `more than the limit of ${this.#capacity} runs are interleaved`;
      this.#sink.report(`Run ${JSON.stringify(excerpt(key, 80))} is split in two here: ${cause}.`, line);
    }
    const entry = this.#open.get(key) ?? { assembly: create(), line, order: this.#opened++ };
    const [staleKey, stale] = this.#open.set(key, entry) ?? [];
    if (typeof staleKey === 'string') this.#closedIds.set(staleKey, true);
    if (stale) this.#sink.deliver(stale.assembly, stale.line);
    return entry.assembly;
  }

  finish(): void {
    const entries = [...this.#open.values()].sort((a, b) => a.order - b.order);
    for (const { assembly, line } of entries) this.#sink.deliver(assembly, line);
  }
}
