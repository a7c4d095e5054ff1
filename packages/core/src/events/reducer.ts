import type { ChainHead } from './event-hash.js';
import type { KnownHealthEvent } from './health-event.js';

/**
 * State that depends on nothing but the events, so that a replay rebuilds it exactly. `apply` must not
 * read a clock or append, and must skip the event types that it does not know.
 */
export interface Reducer<Snapshot = unknown> {
  /** Its key in a checkpoint. */
  readonly name: string;
  apply(event: KnownHealthEvent): void;
  /** Must survive a trip through JSON. It is stored, so later versions must still read it: see docs/storage.md. */
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}

/** Every reducer's state at one position of the log. */
export interface Checkpoint {
  v: number;
  head: ChainHead;
  states: Record<string, unknown>;
}
