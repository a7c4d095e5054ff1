import type { ChainHead, Checkpoint, HealthEvent } from '../events/index.js';
import type { StoredHistory } from './stored-history.js';

/** What a server needs to find and rebuild a session. It must survive a trip through JSON. */
export interface SessionRecord<Config = unknown> {
  id: string;
  agentId: string;
  sessionId: string;
  config?: Config;
}

/** Names one state of a session. `revision` counts writes, since a write may add no event. */
export interface SessionVersion {
  readonly head: ChainHead;
  readonly revision: number;
}

/** Saved whole or not at all. */
export interface SessionWrite {
  /** The state that the writer built on. */
  after: SessionVersion;
  events: readonly HealthEvent[];
  /** `null` deletes a key. */
  contents?: ReadonlyMap<string, string | null>;
  /** Must stand at the head that `events` lead to. */
  checkpoint?: Checkpoint;
  /** Holds the session for this much longer. A write without it ends the hold. */
  holdMs?: number;
}

export interface LoadOptions {
  /** What the reader has already. The store sends only what is new, where it can. */
  since?: SessionVersion;
  /** How many of the newest events to send, even if the checkpoint covers them. */
  recentEvents?: number;
}

/** One consistent view of a session. A session that was never written is empty. */
export interface LoadedSession extends StoredHistory, SessionVersion {
  /** Whether this is only what followed `since`. */
  isUpdate: boolean;
  contents: Map<string, string>;
  /** In an update after a deletion: every key that is left. */
  keptKeys?: Set<string>;
  /** Whether a writer holds the session, and others should wait. */
  isHeld: boolean;
}

export interface EventRange {
  afterSeq?: number;
  limit?: number;
}

/** Keeps sessions: for each, a record, a log, checkpoints and content. A resolved write is durable. */
export interface PersistenceStore {
  /** Adds or replaces a record. A log needs none. */
  saveSession(record: SessionRecord): Promise<void>;
  /** Every record, in order of id. */
  loadSessions(): Promise<SessionRecord[]>;
  /** Removes the record, the log and the content. Returns `false` if there was nothing. */
  deleteSession(id: string): Promise<boolean>;

  /** Returns the new version, or `undefined`, with nothing saved, if another writer came first. */
  append(id: string, write: SessionWrite): Promise<SessionVersion | undefined>;
  /** Asks other writers to wait. Returns the new revision, or `undefined` if the session is held already. */
  hold(id: string, holdMs: number): Promise<number | undefined>;
  load(id: string, options?: LoadOptions): Promise<LoadedSession>;
  /** Oldest first. Events that retention removed, or that are quarantined, are left out. */
  readEvents(id: string, range?: EventRange): Promise<HealthEvent[]>;

  backup?(path: string): Promise<void>;
  restore?(path: string): Promise<void>;
  close(): Promise<void>;
}
