import { EMPTY_SESSION, type SessionState } from '../session-state.js';
import type { SqlQuery } from './sql-database.js';

interface LogRow {
  now_ms: number;
  /** `null`, like all the rest, for a session that was never written. */
  revision: number | null;
  head_seq: number;
  head_hash: string;
  anchor_seq: number;
  anchor_hash: string;
  deletion_revision: number;
  held_until_ms: number;
}

/** One session, inside one transaction. `session` is the escaped id. */
export interface SessionScope {
  query: SqlQuery;
  session: string;
  state: SessionState;
  nowMs: number;
}

export async function readScope(query: SqlQuery, nowSql: string, session: string): Promise<SessionScope> {
  const sql = `SELECT * FROM (SELECT ${nowSql} AS now_ms) AS clock LEFT JOIN ojas_logs ON session = ?`;
  const [row] = (await query<LogRow>(sql, [session])) as [LogRow];
  const state =
    row.revision === null
      ? EMPTY_SESSION
      : {
          revision: row.revision,
          head: { seq: row.head_seq, hash: row.head_hash },
          anchor: { seq: row.anchor_seq, hash: row.anchor_hash },
          deletionRevision: row.deletion_revision,
          heldUntilMs: row.held_until_ms,
        };
  return { query, session, state, nowMs: row.now_ms };
}

export async function ensureLog(query: SqlQuery, session: string): Promise<void> {
  const { hash } = EMPTY_SESSION.head;
  await query('INSERT INTO ojas_logs VALUES (?, 0, 0, ?, 0, ?, 0, 0) ON CONFLICT DO NOTHING', [
    session,
    hash,
    hash,
  ]);
}

/** Compares and swaps. The row stays locked until the transaction ends, which is what serialises writers. */
export async function swapState(
  { query, session, state }: SessionScope,
  next: SessionState,
): Promise<boolean> {
  if (state.revision === 0) await ensureLog(query, session);
  const { revision, head, deletionRevision, heldUntilMs } = next;
  const swapped = await query(
    `UPDATE ojas_logs SET revision = ?, head_seq = ?, head_hash = ?, deletion_revision = ?, held_until_ms = ?
     WHERE session = ? AND revision = ? AND head_hash = ? RETURNING revision`,
    [revision, head.seq, head.hash, deletionRevision, heldUntilMs, session, state.revision, state.head.hash],
  );
  return swapped.length > 0;
}

export async function sessionsWithLogs(query: SqlQuery): Promise<string[]> {
  const rows = await query<{ session: string }>('SELECT session FROM ojas_logs ORDER BY session');
  return rows.map(({ session }) => session);
}
