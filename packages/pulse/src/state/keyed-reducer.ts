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

/** The length prefix keeps ("a", "bc") apart from ("ab", "c"), whatever characters the names hold. */
export function pairKey(first: string, second = ''): string {
  return `${first.length}:${first}${second}`;
}
