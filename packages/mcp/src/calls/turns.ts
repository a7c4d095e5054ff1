/** Runs work one at a time for each key, in the order that it was asked for. An idle key takes no memory. */
export class Turns {
  readonly #last = new Map<string, Promise<void>>();

  take<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.get(key)?.then(work) ?? work();
    const forget = (): void => {
      if (this.#last.get(key) === done) this.#last.delete(key);
    };
    const done = result.then(forget, forget);
    this.#last.set(key, done);
    return result;
  }

  /** Waits for all the work asked for so far. */
  async settled(): Promise<void> {
    await Promise.all(this.#last.values());
  }
}
