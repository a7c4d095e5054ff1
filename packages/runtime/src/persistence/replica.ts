import {
  type AgentAdapter,
  type EventGap,
  type HealthEvent,
  type LoadedSession,
  OjasError,
  type SessionVersion,
  type SessionWrite,
} from '@ojas/core';
import { Ojas } from '../ojas.js';
import { SessionContents } from './session-contents.js';
import type { SessionSetup } from './session-options.js';

/** A repair waits for these to be on record before it acts on the world. */
const WRITE_AHEAD = new Set(['repair_step', 'human_escalation_required']);

const REPLAY_PAGE_EVENTS = 10_000;

const isWriteAhead = ({ eventType }: HealthEvent): boolean => WRITE_AHEAD.has(eventType);

async function hasWholeLog({ store, id }: SessionSetup): Promise<boolean> {
  const [first] = await store.readEvents(id, { limit: 1 });
  return first?.seq === 1;
}

class SessionOjas extends Ojas {
  hasAgent = false;

  override bind(agent: AgentAdapter): this {
    this.hasAgent = true;
    return super.bind(agent);
  }
}

/** A runtime that mirrors one version of a stored session. Once a write fails it is spent, and saves no more. */
export class Replica {
  readonly ojas: SessionOjas;
  readonly gaps: EventGap[] = [];
  readonly #setup: SessionSetup;
  readonly #contents = new SessionContents();
  #version: SessionVersion;
  #checkpointSeq: number;
  #unsaved: HealthEvent[] = [];
  /** The writes so far, in order. A failure stays in the chain. */
  #writes: Promise<void> = Promise.resolve();
  #renewal: NodeJS.Timeout | undefined;
  #isSpent = false;
  #isInTurn = false;
  #hasRepaired = false;
  #mayHaveOpenRepair = true;

  private constructor(setup: SessionSetup, loaded: LoadedSession) {
    const writeAhead = {
      name: 'storage',
      write: (events: readonly HealthEvent[]) => (events.some(isWriteAhead) ? this.#saveAhead() : undefined),
    };
    this.#setup = setup;
    this.#version = loaded;
    this.#checkpointSeq = loaded.checkpoint?.head.seq ?? 0;
    this.ojas = new SessionOjas(setup.config, {
      ...setup.runtimeOptions,
      contents: this.#contents,
      sinks: [writeAhead],
    });
    this.ojas.log.subscribe((event) => void this.#unsaved.push(event));
  }

  /** A checkpoint that another version wrote may not fit this one's reducers. The events then decide. */
  static async open(setup: SessionSetup, loaded: LoadedSession): Promise<Replica> {
    const replica = new Replica(setup, loaded);
    const saved = loaded.checkpoint?.states;
    const isComplete =
      !saved || Object.keys(replica.ojas.log.checkpoint().states).every((name) => name in saved);
    if (!isComplete && (await hasWholeLog(setup))) return Replica.#replay(setup, loaded);
    try {
      replica.catchUp(loaded);
      return replica;
    } catch (cause) {
      if (!saved || cause instanceof OjasError) throw cause;
      if (await hasWholeLog(setup)) return Replica.#replay(setup, loaded);
      throw new OjasError(
        'STORAGE_CORRUPT',
        "The session's checkpoint cannot be read, and its first events are gone. Open it with the version of Ojas that wrote it, restore a backup, or delete the session.",
        { cause },
      );
    }
  }

  static async #replay(setup: SessionSetup, loaded: LoadedSession): Promise<Replica> {
    const replica = new Replica(setup, loaded);
    const { log } = replica.ojas;
    for (;;) {
      const from = log.head;
      const page = await setup.store.readEvents(setup.id, { afterSeq: from.seq, limit: REPLAY_PAGE_EVENTS });
      // Another process may have written since the load.
      const events = page.filter(({ seq }) => seq <= loaded.head.seq);
      const head = events.at(-1);
      if (!head) break;
      replica.gaps.push(...log.catchUp({ from, events, head }));
    }
    replica.catchUp({ ...loaded, checkpoint: undefined, from: log.head, events: [] });
    // The next write replaces the checkpoint.
    replica.#checkpointSeq = -Infinity;
    return replica;
  }

  get version(): SessionVersion {
    return this.#version;
  }

  get isAheadOfStore(): boolean {
    return this.#isSpent || this.#unsaved.length > 0 || this.#contents.hasUnsaved;
  }

  /** Whether the current turn may have reached outside Ojas. */
  get mayHaveActed(): boolean {
    return this.#hasRepaired || this.ojas.hasAgent;
  }

  /** Whether a repair was begun and not finished. Only worth a look after events from elsewhere. */
  get hasOpenRepair(): boolean {
    this.#mayHaveOpenRepair &&= this.ojas.chikitsa
      .getProtocols()
      .some(({ status }) => status === 'unfinished');
    return this.#mayHaveOpenRepair;
  }

  catchUp(loaded: LoadedSession): void {
    const { head, revision, events } = loaded;
    this.gaps.push(...this.ojas.log.catchUp(loaded));
    this.#contents.catchUp(loaded);
    this.#version = { head, revision };
    this.#mayHaveOpenRepair ||= events.some(isWriteAhead);
  }

  beginTurn(isHolding: boolean): void {
    this.#isInTurn = true;
    if (isHolding) this.#keepHold();
  }

  /** Saves what the turn changed, and ends the hold. */
  async endTurn(): Promise<void> {
    const isHolding = this.#renewal !== undefined;
    clearInterval(this.#renewal);
    this.#renewal = undefined;
    this.#isInTurn = false;
    if (!isHolding && !this.isAheadOfStore) return;
    try {
      await this.#write(() => this.#takeUnsaved());
      this.#hasRepaired = false;
    } catch (error) {
      // If this fails too, the hold lapses.
      const { store, id } = this.#setup;
      if (isHolding) await store.append(id, { after: this.#version, events: [] }).catch(() => undefined);
      throw error;
    }
  }

  /** Renews the hold until the turn ends. */
  #keepHold(): void {
    const { holdMs } = this.#setup;
    const renew = (): void => void this.#write(() => ({ events: [], holdMs })).catch(() => undefined);
    this.#renewal ??= setInterval(renew, holdMs / 3).unref();
  }

  /** Holds the session too: another writer would take the unfinished repair for a crashed one. */
  #saveAhead(): Promise<void> {
    if (!this.#isInTurn) throw new OjasError('INVALID_STATE', 'A repair must run inside session.run().');
    this.#hasRepaired = true;
    this.#keepHold();
    return this.#write(() => ({ ...this.#takeUnsaved(), holdMs: this.#setup.holdMs }));
  }

  #takeUnsaved(): Omit<SessionWrite, 'after'> {
    const { log } = this.ojas;
    const isDue = log.head.seq - this.#checkpointSeq >= this.#setup.checkpointEvery;
    if (isDue) this.#checkpointSeq = log.head.seq;
    return {
      events: this.#unsaved.splice(0),
      contents: this.#contents.takeUnsaved(),
      checkpoint: isDue ? log.checkpoint() : undefined,
    };
  }

  #write(prepare: () => Omit<SessionWrite, 'after'>): Promise<void> {
    const { store, id, onSaved } = this.#setup;
    this.#writes = this.#writes.then(async () => {
      this.#isSpent = true;
      const write = { ...prepare(), after: this.#version };
      const version = await store.append(id, write);
      if (!version) throw new OjasError('SESSION_CONFLICT', 'Another process wrote to the session first.');
      this.#version = version;
      this.#isSpent = false;
      if (onSaved && write.events.length > 0) {
        new Promise((resolve) => resolve(onSaved(write.events))).catch(() => undefined);
      }
    });
    return this.#writes;
  }
}
