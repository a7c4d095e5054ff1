import { type ContentStore, type LoadedSession, MemoryContentStore } from '@ojas/core';

/** Gates read content synchronously, so a session keeps it in memory and notes what the store lacks. */
export class SessionContents implements ContentStore {
  readonly #texts = new MemoryContentStore();
  readonly #keys = new Set<string>();
  #unsaved = new Map<string, string | null>();

  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  put(key: string, text: string): void {
    this.#keep(key, text);
    this.#unsaved.set(key, text);
  }

  get(key: string): string | undefined {
    return this.#texts.get(key);
  }

  delete(key: string): boolean {
    const existed = this.#drop(key);
    if (existed) this.#unsaved.set(key, null);
    return existed;
  }

  takeUnsaved(): Map<string, string | null> {
    const unsaved = this.#unsaved;
    this.#unsaved = new Map();
    return unsaved;
  }

  catchUp({ contents, keptKeys }: LoadedSession): void {
    if (keptKeys) for (const key of this.#keys) if (!keptKeys.has(key)) this.#drop(key);
    for (const [key, text] of contents) this.#keep(key, text);
  }

  #keep(key: string, text: string): void {
    this.#texts.put(key, text);
    this.#keys.add(key);
  }

  #drop(key: string): boolean {
    this.#keys.delete(key);
    return this.#texts.delete(key);
  }
}
