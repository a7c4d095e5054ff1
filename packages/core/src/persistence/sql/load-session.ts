import type { Checkpoint, HealthEvent } from '../../events/index.js';
import type { LoadedSession, LoadOptions, SessionVersion } from '../persistence-store.js';
import { canUpdate, loadStart } from '../session-state.js';
import type { SessionScope } from './log-table.js';
import { type RowReader, unescapeKey } from './rows.js';

/** The answer to a reader that is up to date. */
export function emptyUpdate({ state, nowMs }: SessionScope): LoadedSession {
  const { head, revision, heldUntilMs } = state;
  return {
    isUpdate: true,
    head,
    revision,
    isHeld: heldUntilMs > nowMs,
    from: head,
    events: [],
    contents: new Map(),
  };
}

async function newestCheckpoint(reader: RowReader, session: string): Promise<Checkpoint | undefined> {
  const clauses = 'WHERE session = ? AND seq < ? ORDER BY seq DESC LIMIT 1';
  let before: string | number | undefined = Number.MAX_SAFE_INTEGER;
  while (before !== undefined) {
    const found: { values: Checkpoint[]; lastKey?: string | number } = await reader.read(
      'checkpoint',
      clauses,
      [session, before],
    );
    if (found.values[0]) return found.values[0];
    before = found.lastKey;
  }
  return undefined;
}

async function keptKeys(
  { query, session, state }: SessionScope,
  since?: SessionVersion,
): Promise<Set<string> | undefined> {
  if (!since || state.deletionRevision <= since.revision) return undefined;
  const rows = await query<{ content_key: string }>(
    'SELECT content_key FROM ojas_contents WHERE session = ?',
    [session],
  );
  return new Set(rows.map((row) => unescapeKey(row.content_key)));
}

export async function loadSession(
  scope: SessionScope,
  reader: RowReader,
  options: LoadOptions,
): Promise<LoadedSession> {
  const { session, state } = scope;
  const since = options.since && canUpdate(state, options.since) ? options.since : undefined;
  const checkpoint = since ? undefined : await newestCheckpoint(reader, session);
  const from = since?.head ?? loadStart(state, checkpoint, options);
  const events = await reader.page<HealthEvent>('event', session, from.seq, Number.MAX_SAFE_INTEGER);
  const texts = await reader.read<string>('content', 'WHERE session = ? AND revision > ?', [
    session,
    since?.revision ?? 0,
  ]);
  return {
    ...emptyUpdate(scope),
    isUpdate: since !== undefined,
    checkpoint,
    from,
    events: events.values,
    contents: new Map(texts.values.map((text, index) => [unescapeKey(String(texts.keys[index])), text])),
    keptKeys: await keptKeys(scope, since),
  };
}
