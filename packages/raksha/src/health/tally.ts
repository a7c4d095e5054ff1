import type { KnownHealthEvent, Reducer } from '@ojas/core';

export interface Counts {
  /** Context items and memory writes that reached the agent, and how many of those were flagged. */
  passed: number;
  passedFlagged: number;
  /** Those kept from it because of a finding. */
  stopped: number;
  unchecked: number;
  quarantined: number;
  released: number;
}

/** The running totals behind `assess()`. */
export class Tally implements Reducer<Counts> {
  readonly name = 'raksha.tally';
  #counts: Counts = { passed: 0, passedFlagged: 0, stopped: 0, unchecked: 0, quarantined: 0, released: 0 };

  apply(event: KnownHealthEvent): void {
    const counts = this.#counts;
    switch (event.eventType) {
      case 'context_defended': {
        const { items, withheld, flagged, threats, unchecked } = event.details;
        counts.passed += items - withheld;
        counts.passedFlagged += flagged;
        counts.stopped += threats;
        counts.unchecked += unchecked;
        counts.quarantined += withheld;
        break;
      }
      case 'memory_write_checked': {
        const { action, inspection } = event.details;
        if (inspection === 'unchecked') counts.unchecked++;
        else if (action === 'reject') counts.stopped += Number(inspection !== 'clean');
        else {
          counts.passed++;
          counts.passedFlagged += Number(inspection === 'flagged');
        }
        break;
      }
      case 'quarantine_released':
        counts.released++;
        break;
    }
  }

  snapshot(): Counts {
    return { ...this.#counts };
  }

  restore(snapshot: Counts): void {
    this.#counts = snapshot;
  }
}
