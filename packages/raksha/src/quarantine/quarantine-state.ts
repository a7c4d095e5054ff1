import type { KnownHealthEvent, QuarantineDetails, Reducer } from '@ojas/core';

export type QuarantineCause = 'threat' | 'safe_mode' | 'unchecked' | 'source';

export interface Held extends QuarantineDetails {
  cause: QuarantineCause;
  agentId: string;
  /** The event that last withheld it. */
  seq: number;
}

/** What is in quarantine, oldest first. It is bounded because `Quarantine` logs a discard to make room. */
export class QuarantineState implements Reducer<Held[]> {
  readonly name = 'raksha.quarantine';
  readonly #held = new Map<string, Held>();
  #chars = 0;

  get held(): ReadonlyMap<string, Held> {
    return this.#held;
  }

  get chars(): number {
    return this.#chars;
  }

  apply(event: KnownHealthEvent): void {
    const { agentId, seq } = event;
    switch (event.eventType) {
      case 'prompt_injection_quarantined':
        return this.#add({ ...event.details, cause: 'threat', agentId, seq });
      case 'safe_mode_quarantine':
        return this.#add({ ...event.details, cause: 'safe_mode', agentId, seq });
      case 'unchecked_quarantine':
        return this.#add({ ...event.details, cause: 'unchecked', agentId, seq });
      case 'source_quarantine':
        return this.#add({ ...event.details, cause: 'source', agentId, seq });
      case 'quarantine_released':
      case 'quarantine_discarded':
        return this.#remove(event.details.quarantineId);
    }
  }

  snapshot(): Held[] {
    return [...this.#held.values()];
  }

  restore(snapshot: Held[]): void {
    this.#held.clear();
    this.#chars = 0;
    for (const held of snapshot) this.#add(held);
  }

  #add(held: Held): void {
    this.#remove(held.quarantineId);
    this.#held.set(held.quarantineId, held);
    this.#chars += held.chars;
  }

  #remove(quarantineId: string): void {
    this.#chars -= this.#held.get(quarantineId)?.chars ?? 0;
    this.#held.delete(quarantineId);
  }
}
