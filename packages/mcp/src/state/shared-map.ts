import { setTimeout as sleep } from 'node:timers/promises';
import { OjasError, type PersistenceStore, type SessionVersion } from '@ojas/core';

const MAX_ATTEMPTS = 200;
const MAX_PAUSE_MS = 50;

export type Entries = ReadonlyMap<string, string>;
/** `null` deletes a key. */
export type Changes = Iterable<readonly [string, string | null]>;

/** Texts by key that several servers share. It is stored as a session with content and no events. */
export class SharedMap {
  readonly #store: PersistenceStore;
  readonly #id: string;
  #entries = new Map<string, string>();
  #version: SessionVersion | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #waitingRead: Promise<Entries> | undefined;

  constructor(store: PersistenceStore, id: string) {
    this.#store = store;
    this.#id = id;
  }

  /** Sees every change acknowledged so far. Readers share a query, if it has not yet begun. */
  read(): Promise<Entries> {
    this.#waitingRead ??= this.#enqueue(async () => {
      this.#waitingRead = undefined;
      await this.#catchUp();
      return this.#entries;
    });
    return this.#waitingRead;
  }

  /** `decide` runs again if another server wrote first. Resolves, once durable, to whether it changed anything. */
  update(decide: (entries: Entries) => Changes): Promise<boolean> {
    return this.#enqueue(async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const after = await this.#catchUp();
        const contents = new Map(decide(this.#entries));
        if (contents.size === 0) return false;
        if (await this.#store.append(this.#id, { after, events: [], contents })) return true;
        await sleep(Math.min(attempt, MAX_PAUSE_MS));
      }
      throw new OjasError('STORAGE_BUSY', 'Other servers kept writing first. Try again.');
    });
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #catchUp(): Promise<SessionVersion> {
    const { isUpdate, contents, keptKeys, head, revision } = await this.#store.load(this.#id, {
      since: this.#version,
    });
    if (!isUpdate) this.#entries = new Map();
    if (keptKeys) for (const key of this.#entries.keys()) if (!keptKeys.has(key)) this.#entries.delete(key);
    for (const [key, text] of contents) this.#entries.set(key, text);
    this.#version = { head, revision };
    return this.#version;
  }
}
