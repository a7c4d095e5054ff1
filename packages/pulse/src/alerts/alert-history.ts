import {
  deepFreeze,
  type EventFilter,
  type HealthEvent,
  type KnownHealthEvent,
  matchesFilter,
} from '@ojas/core';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { pushBounded } from '../state/windows.js';
import { ALERT_TYPES, isAlertType } from './alert.js';
import type { AlertSettings } from './alert-policy.js';

interface Shelf {
  emitted: number;
  newest: HealthEvent[];
}

/** The newest alerts of each type. They outlive the log's own memory, which a flood of traces soon fills. */
export class AlertHistory extends KeyedReducer<Shelf> {
  readonly #retention: AlertSettings['retention'];

  constructor(retention: AlertSettings['retention']) {
    super(ALERT_TYPES.length);
    this.#retention = retention;
  }

  get emitted(): number {
    return [...this.states.values()].reduce((total, shelf) => total + shelf.emitted, 0);
  }

  apply(event: KnownHealthEvent): void {
    const { eventType } = event;
    if (eventType === 'trace_recorded' || !isAlertType(eventType)) return;
    const shelf = this.states.touch(eventType, () => ({ emitted: 0, newest: [] }));
    shelf.emitted++;
    pushBounded<HealthEvent>(shelf.newest, event, this.#retention[eventType] ?? this.#retention.default);
  }

  override restore(entries: [string, Shelf][]): void {
    for (const [, shelf] of entries) shelf.newest.forEach(deepFreeze);
    super.restore(entries);
  }

  /** Oldest first. */
  matching(filter: EventFilter): HealthEvent[] {
    const matches = [...this.states.values()]
      .flatMap((shelf) => shelf.newest.filter((event) => matchesFilter(event, filter)))
      .sort((a, b) => a.seq - b.seq);
    return matches.slice(Math.max(0, matches.length - (filter.limit ?? Infinity)));
  }
}
