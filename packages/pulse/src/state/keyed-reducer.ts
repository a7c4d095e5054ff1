import { BoundedMap, type KnownHealthEvent } from '@ojas/core';
import type { ReducerPart } from './combine-reducers.js';

/** A reducer whose state is one JSON record for each of the most recently seen names. */
export abstract class KeyedReducer<State> implements ReducerPart<[string, State][]> {
  protected states: BoundedMap<string, State>;
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
    this.states = new BoundedMap(capacity);
  }

  abstract apply(event: KnownHealthEvent): void;

  snapshot(): [string, State][] {
    return [...this.states];
  }

  restore(entries: [string, State][]): void {
    this.states = new BoundedMap(this.#capacity, entries);
  }
}

let lastPair = { first: '', second: '', key: '0:' };

/** The length prefix keeps ("a", "bc") apart from ("ab", "c"), whatever characters the names hold. */
export function pairKey(first: string, second = ''): string {
  // A new string must be hashed again to be looked up, and most events are about the same pair as the last.
  if (first !== lastPair.first || second !== lastPair.second) {
    lastPair = { first, second, key: `${first.length}:${first}${second}` };
  }
  return lastPair.key;
}
