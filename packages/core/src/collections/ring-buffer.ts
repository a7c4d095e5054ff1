/** The newest `capacity` values, oldest first. Grows on demand, so an idle buffer costs nothing. */
export class RingBuffer<Value> {
  readonly #capacity: number;
  readonly #values: Value[] = [];
  #oldest = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get size(): number {
    return this.#values.length;
  }

  /** Returns the value that was pushed out, if the buffer was full. */
  push(value: Value): Value | undefined {
    if (this.#values.length < this.#capacity) {
      this.#values.push(value);
      return undefined;
    }
    const evicted = this.#values[this.#oldest];
    this.#values[this.#oldest] = value;
    this.#oldest = (this.#oldest + 1) % this.#capacity;
    return evicted;
  }

  /** Like `Array.prototype.at`: 0 is the oldest value and -1 the newest. */
  at(index: number): Value | undefined {
    const position = index < 0 ? this.size + index : index;
    if (position < 0 || position >= this.size) return undefined;
    return this.#values[(this.#oldest + position) % this.size];
  }

  toArray(): Value[] {
    return this.#values.slice(this.#oldest).concat(this.#values.slice(0, this.#oldest));
  }
}
