import * as z from 'zod';
import { OjasError } from '../errors/index.js';
import type { Checkpoint, HealthEvent } from '../events/index.js';
import { type Clock, systemClock } from '../time/index.js';
import { integerIn, parseSettings } from '../validation/index.js';
import type {
  EventRange,
  LoadedSession,
  LoadOptions,
  PersistenceStore,
  SessionRecord,
  SessionVersion,
  SessionWrite,
} from './persistence-store.js';
import {
  canUpdate,
  EMPTY_SESSION,
  loadStart,
  parseSessionId,
  parseSessionRecord,
  type SessionState,
  stateAfter,
  stateWhenHeld,
} from './session-state.js';

const policySchema = z.strictObject({
  /** At each checkpoint, a session's events beyond this many are removed. */
  retainEvents: integerIn(1).default(10_000),
});
export type MemoryPersistenceStorePolicy = z.input<typeof policySchema>;

interface KeptSession {
  state: SessionState;
  /** Those after `state.anchor`. */
  events: HealthEvent[];
  contents: Map<string, { text: string; revision: number }>;
  checkpoint?: Checkpoint;
}

function eventsAfter({ events, state }: KeptSession, afterSeq: number, limit = Infinity): HealthEvent[] {
  const start = Math.max(0, afterSeq - state.anchor.seq);
  return events.slice(start, start + limit);
}

/** Lasts as long as the process. */
export class MemoryPersistenceStore implements PersistenceStore {
  readonly #records = new Map<string, string>();
  readonly #sessions = new Map<string, KeptSession>();
  readonly #retainEvents: number;
  readonly #clock: Clock;
  #isClosed = false;

  constructor(policy?: MemoryPersistenceStorePolicy, options: { clock?: Clock } = {}) {
    this.#retainEvents = parseSettings('MemoryPersistenceStore', policySchema, policy).retainEvents;
    this.#clock = options.clock ?? systemClock;
  }

  async saveSession(record: SessionRecord): Promise<void> {
    this.#requireOpen();
    this.#records.set(parseSessionRecord(record).id, JSON.stringify(record));
  }

  async loadSessions(): Promise<SessionRecord[]> {
    this.#requireOpen();
    return [...this.#records].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, json]) => JSON.parse(json));
  }

  async deleteSession(id: string): Promise<boolean> {
    this.#requireOpen();
    const hadRecord = this.#records.delete(id);
    return this.#sessions.delete(id) || hadRecord;
  }

  async append(id: string, write: SessionWrite): Promise<SessionVersion | undefined> {
    const session = this.#find(id);
    const state = stateAfter(session.state, write, this.#clock());
    if (!state) return undefined;

    const { head, revision } = state;
    session.state = state;
    for (const event of write.events) session.events.push(event);
    for (const [key, text] of write.contents ?? []) {
      if (text === null) session.contents.delete(key);
      else session.contents.set(key, { text, revision });
    }
    if (write.checkpoint) {
      session.checkpoint = write.checkpoint;
      const removed = session.events.splice(0, session.events.length - this.#retainEvents).at(-1);
      if (removed) session.state = { ...state, anchor: { seq: removed.seq, hash: removed.hash } };
    }
    this.#sessions.set(id, session);
    return { head, revision };
  }

  async hold(id: string, holdMs: number): Promise<number | undefined> {
    const session = this.#find(id);
    const state = stateWhenHeld(session.state, holdMs, this.#clock());
    if (state) this.#sessions.set(id, { ...session, state });
    return state?.revision;
  }

  async load(id: string, options: LoadOptions = {}): Promise<LoadedSession> {
    const session = this.#find(id);
    const { state, checkpoint } = session;
    const since = options.since && canUpdate(state, options.since) ? options.since : undefined;
    const from = since?.head ?? loadStart(state, checkpoint, options);
    const known = since?.revision ?? 0;
    const changed = known < state.revision ? [...session.contents] : [];
    return {
      isUpdate: since !== undefined,
      head: state.head,
      revision: state.revision,
      isHeld: state.heldUntilMs > this.#clock(),
      checkpoint: since ? undefined : checkpoint,
      from,
      events: eventsAfter(session, from.seq),
      contents: new Map(
        changed.flatMap(([key, { text, revision }]) => (revision > known ? [[key, text]] : [])),
      ),
      keptKeys: since && state.deletionRevision > known ? new Set(session.contents.keys()) : undefined,
    };
  }

  async readEvents(id: string, { afterSeq = 0, limit }: EventRange = {}): Promise<HealthEvent[]> {
    return eventsAfter(this.#find(id), afterSeq, limit);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
  }

  #find(id: string): KeptSession {
    this.#requireOpen();
    const session = this.#sessions.get(id);
    if (!session) parseSessionId(id);
    return session ?? { state: EMPTY_SESSION, events: [], contents: new Map() };
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new OjasError('INVALID_STATE', 'The store is closed.');
  }
}
