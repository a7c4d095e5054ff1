/**
 * A map that forgets its least recently written key, for state keyed by names that a caller controls.
 * Reads leave the order alone, so that looking at state never changes it.
 */
export class BoundedMap<Key, Value> implements Iterable<[Key, Value]> {
  readonly #capacity: number;
  readonly #entries = new Map<Key, Value>();
  #newest: Key | undefined;
  /**
   * Kept across a run of evictions, since a new iterator would walk over every slot that they emptied. It is
   * dropped at any other removal: an idle iterator keeps each table that the map has outgrown alive.
   */
  #cursor: Iterator<[Key, Value]> | undefined;

  constructor(capacity: number, entries: Iterable<readonly [Key, Value]> = []) {
    this.#capacity = capacity;
    for (const [key, value] of entries) this.set(key, value);
  }

  get size(): number {
    return this.#entries.size;
  }

  has(key: Key): boolean {
    return this.#entries.has(key);
  }

  get(key: Key): Value | undefined {
    return this.#entries.get(key);
  }

  /** Returns the entry that was evicted to make room, if any. */
  set(key: Key, value: Value): [Key, Value] | undefined {
    if (key !== this.#newest) this.delete(key);
    this.#entries.set(key, value);
    this.#newest = key;
    if (this.#entries.size <= this.#capacity) return undefined;
    this.#cursor ??= this.#entries.entries();
    const oldest = this.#cursor.next().value as [Key, Value];
    this.#entries.delete(oldest[0]);
    return oldest;
  }

  /** The value to update in place: created if missing, and marked as just written. */
  touch(key: Key, create: () => Value): Value {
    const value = this.#entries.get(key) ?? create();
    this.set(key, value);
    return value;
  }

  delete(key: Key): boolean {
    const found = this.#entries.delete(key);
    if (found) this.#cursor = undefined;
    return found;
  }

  values(): IterableIterator<Value> {
    return this.#entries.values();
  }

  [Symbol.iterator](): IterableIterator<[Key, Value]> {
    return this.#entries.entries();
  }
}
