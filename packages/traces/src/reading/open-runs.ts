import { BoundedMap } from '@ojas/core';
import type { Transcript } from '../formats/transcript.js';

/** A run whose records are spread over a file. */
export interface Assembly {
  finish(): Transcript;
}

/** Where a finished run goes, with the line of its first record. */
export type Deliver = (assembly: Assembly, line: number) => void;

/**
 * The runs of one kind that may still get more records. No format marks the end of a run, so each stays
 * open until the file ends, or until it is the stalest and its room is needed.
 */
export class OpenRuns<Key, Open extends Assembly> {
  readonly #open: BoundedMap<Key, { assembly: Open; line: number; order: number }>;
  readonly #deliver: Deliver;
  #opened = 0;

  constructor(capacity: number, deliver: Deliver) {
    this.#open = new BoundedMap(capacity);
    this.#deliver = deliver;
  }

  has(key: Key): boolean {
    return this.#open.has(key);
  }

  touch(key: Key, line: number, create: () => Open): Open {
    const entry = this.#open.get(key) ?? { assembly: create(), line, order: this.#opened++ };
    const evicted = this.#open.set(key, entry)?.[1];
    if (evicted) this.#deliver(evicted.assembly, evicted.line);
    return entry.assembly;
  }

  finish(): void {
    const entries = [...this.#open.values()].sort((a, b) => a.order - b.order);
    for (const { assembly, line } of entries) this.#deliver(assembly, line);
  }
}
