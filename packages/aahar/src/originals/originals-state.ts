import { BoundedMap, type ContentCutDetails, type KnownHealthEvent, type Reducer } from '@ojas/core';

const MAX_SOURCES = 1000;
/** The weight of each new cut in a source's retrieval rate, which so reflects about its last five. */
const RATE_STEP = 0.2;
/** The rates from which the allowance doubles, and doubles again. One retrieval alone reaches neither. */
const EASING_RATES = [0.3, 0.55];

export interface StoredOriginal extends ContentCutDetails {
  seq: number;
  retrieved: boolean;
}

interface Snapshot {
  stored: StoredOriginal[];
  rates: [string, number][];
}

/** Which originals are in the content store, and how often each source's cuts send the agent back for them. */
export class OriginalsState implements Reducer<Snapshot> {
  readonly name = 'aahar.originals';
  /** Oldest first. Bounded by the `original_released` events that come before each new one. */
  #stored = new Map<string, StoredOriginal>();
  #rates = new BoundedMap<string, number>(MAX_SOURCES);
  #chars = 0;

  get size(): number {
    return this.#stored.size;
  }

  get chars(): number {
    return this.#chars;
  }

  get oldest(): StoredOriginal | undefined {
    return this.#stored.values().next().value;
  }

  find(ref: string): StoredOriginal | undefined {
    return this.#stored.get(ref);
  }

  /** 1, 2 or 4: how many times the usual allowance a source gets. */
  easingOf(source: string): number {
    const rate = this.#rates.get(source) ?? 0;
    return 2 ** EASING_RATES.filter((from) => rate >= from).length;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'content_cut') {
      const { ref, source, chars } = event.details;
      this.#release(ref);
      this.#stored.set(ref, { ...event.details, seq: event.seq, retrieved: false });
      this.#chars += chars;
      this.#rates.set(source, (this.#rates.get(source) ?? 0) * (1 - RATE_STEP));
    } else if (event.eventType === 'original_retrieved') {
      const { ref, source } = event.details;
      const original = this.#stored.get(ref);
      // Paging through one original is one complaint, not many.
      if (!original || original.retrieved) return;
      original.retrieved = true;
      this.#rates.set(source, Math.min(1, (this.#rates.get(source) ?? 0) + RATE_STEP));
    } else if (event.eventType === 'original_released') this.#release(event.details.ref);
  }

  snapshot(): Snapshot {
    return { stored: [...this.#stored.values()], rates: [...this.#rates] };
  }

  restore({ stored, rates }: Snapshot): void {
    this.#stored = new Map(stored.map((original) => [original.ref, original]));
    this.#rates = new BoundedMap(MAX_SOURCES, rates);
    this.#chars = stored.reduce((total, { chars }) => total + chars, 0);
  }

  #release(ref: string): void {
    this.#chars -= this.#stored.get(ref)?.chars ?? 0;
    this.#stored.delete(ref);
  }
}
