import * as z from 'zod';
import { OjasError } from '../errors/index.js';
import { type ChainHead, GENESIS } from '../events/event-hash.js';
import type { Checkpoint } from '../events/index.js';
import { parseInput } from '../validation/index.js';
import type { LoadOptions, SessionRecord, SessionVersion, SessionWrite } from './persistence-store.js';
import type { StoredHistory } from './stored-history.js';

/** What every store tracks for a session, and the rules on it that they all share. */
export interface SessionState extends SessionVersion {
  /** The last event that retention removed. */
  readonly anchor: ChainHead;
  /** The revision at which content was last deleted. */
  readonly deletionRevision: number;
  readonly heldUntilMs: number;
}

export const EMPTY_SESSION: SessionState = Object.freeze({
  head: GENESIS,
  revision: 0,
  anchor: GENESIS,
  deletionRevision: 0,
  heldUntilMs: 0,
});

/** PostgreSQL indexes no key much longer than this. */
const MAX_ID_BYTES = 2048;

const idSchema = z
  .string()
  .refine((id) => id !== '' && Buffer.byteLength(JSON.stringify(id)) <= MAX_ID_BYTES, {
    error: `must be from 1 to ${MAX_ID_BYTES} bytes long as JSON`,
  });
const recordSchema = z.strictObject({
  id: idSchema,
  agentId: z.string(),
  sessionId: z.string(),
  config: z.unknown().optional(),
});

export function parseSessionId(id: string): string {
  return parseInput('A session id', idSchema, id);
}

export function parseSessionRecord(record: SessionRecord): SessionRecord {
  return parseInput('A session record', recordSchema, record);
}

export function isSameVersion(a: SessionVersion, b: SessionVersion): boolean {
  return a.revision === b.revision && a.head.hash === b.head.hash;
}

/** The state after a write, or `undefined` if the write was built on another. */
export function stateAfter(
  state: SessionState,
  write: SessionWrite,
  nowMs: number,
): SessionState | undefined {
  const { after, events, contents, checkpoint, holdMs } = write;
  const { seq, hash } = events.at(-1) ?? after.head;
  if (events.some((event, index) => event.seq !== after.head.seq + index + 1)) {
    throw new OjasError('INVALID_INPUT', `Events must be numbered in order from ${after.head.seq + 1}.`);
  }
  if (checkpoint && checkpoint.head.hash !== hash) {
    throw new OjasError('INVALID_INPUT', `A checkpoint must stand at the write's last event, ${seq}.`);
  }
  if (!isSameVersion(state, after)) return undefined;

  const revision = state.revision + 1;
  const deletes = contents !== undefined && [...contents.values()].includes(null);
  return {
    head: { seq, hash },
    revision,
    anchor: state.anchor,
    deletionRevision: deletes ? revision : state.deletionRevision,
    heldUntilMs: holdMs === undefined ? 0 : nowMs + holdMs,
  };
}

/** The state once a hold is taken. The new revision turns back any writer that is already under way. */
export function stateWhenHeld(state: SessionState, holdMs: number, nowMs: number): SessionState | undefined {
  if (state.heldUntilMs > nowMs) return undefined;
  return { ...state, revision: state.revision + 1, heldUntilMs: nowMs + holdMs };
}

/** Further behind than this, a checkpoint is the quicker way. */
const MAX_UPDATE_EVENTS = 10_000;

export function canUpdate(state: SessionState, since: SessionVersion): boolean {
  const behind = state.head.seq - since.head.seq;
  if (since.revision > state.revision || since.head.seq < state.anchor.seq) return false;
  return behind === 0 ? since.head.hash === state.head.hash : behind > 0 && behind <= MAX_UPDATE_EVENTS;
}

/** Where a whole load starts. One event more than was asked for anchors the rest. */
export function loadStart(
  { head, anchor }: SessionState,
  checkpoint: Checkpoint | undefined,
  { recentEvents = 0 }: LoadOptions,
): StoredHistory['from'] {
  if (!checkpoint) return GENESIS;
  const seq = Math.max(anchor.seq, head.seq - recentEvents - 1);
  if (seq >= checkpoint.head.seq) return checkpoint.head;
  return seq === anchor.seq ? anchor : { seq };
}
