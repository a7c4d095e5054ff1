/** For each key, its values in the order in which they were added. */
export class MultiMap<Key, Value> {
  readonly #lists = new Map<Key, Value[]>();

  add(key: Key, value: Value): void {
    const list = this.#lists.get(key);
    if (list) list.push(value);
    else this.#lists.set(key, [value]);
  }

  delete(key: Key, value: Value): void {
    const list = this.#lists.get(key) ?? [];
    const index = list.lastIndexOf(value);
    if (index >= 0) list.splice(index, 1);
    if (list.length === 0) this.#lists.delete(key);
  }

  first(key: Key): Value | undefined {
    return this.#lists.get(key)?.[0];
  }

  /** The last `count` values, oldest first. */
  newest(key: Key, count: number): Value[] {
    return this.#lists.get(key)?.slice(-count) ?? [];
  }

  lists(): IterableIterator<Value[]> {
    return this.#lists.values();
  }

  clear(): void {
    this.#lists.clear();
  }
}
