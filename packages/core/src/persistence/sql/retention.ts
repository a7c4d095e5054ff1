import * as z from 'zod';
import type { HealthEvent } from '../../events/index.js';
import { integerIn, numberIn } from '../../validation/index.js';
import type { SessionScope } from './log-table.js';
import { RowReader } from './rows.js';

const DAY_MS = 86_400_000;

export const retentionSchema = z.strictObject({
  /** A session's events beyond this many may be removed. */
  retainEvents: integerIn(1).optional(),
  /** Events saved longer ago than this may be removed. */
  retainDays: numberIn(0, 36_500).optional(),
});
export type Retention = z.output<typeof retentionSchema>;

async function lastExpiredSeq({ query, session, state, nowMs }: SessionScope, days: number): Promise<number> {
  const [firstKept] = await query<{ seq: number }>(
    'SELECT seq FROM ojas_events WHERE session = ? AND saved_at_ms > ? ORDER BY seq LIMIT 1',
    [session, Math.floor(nowMs - days * DAY_MS)],
  );
  return firstKept ? firstKept.seq - 1 : state.head.seq;
}

/** Removes a prefix that every kept checkpoint covers, and anchors the chain at its end. Returns its length. */
export async function applyRetention(
  scope: SessionScope,
  { retainEvents, retainDays }: Retention,
): Promise<number> {
  const { query, session, state } = scope;
  const unwanted = Math.max(
    retainEvents === undefined ? 0 : state.head.seq - retainEvents,
    retainDays === undefined ? 0 : await lastExpiredSeq(scope, retainDays),
  );
  if (unwanted <= state.anchor.seq) return 0;

  const reader = new RowReader(query);
  const { keys } = await reader.read('checkpoint', 'WHERE session = ? ORDER BY seq LIMIT 1', [session]);
  const cut = Math.min(unwanted, Number(keys[0] ?? 0));
  const clauses = 'WHERE session = ? AND seq <= ? ORDER BY seq DESC LIMIT 1';
  const [last] = (await reader.read<HealthEvent>('event', clauses, [session, cut])).values;
  if (!last) return 0;

  const moved = await query(
    'UPDATE ojas_logs SET anchor_seq = ?, anchor_hash = ? WHERE session = ? AND anchor_seq = ? RETURNING revision',
    [last.seq, last.hash, session, state.anchor.seq],
  );
  if (moved.length === 0) return 0;
  await query('DELETE FROM ojas_events WHERE session = ? AND seq <= ?', [session, last.seq]);
  await query(
    `DELETE FROM ojas_quarantine WHERE session = ?
     AND CASE WHEN kind IN ('event', 'checkpoint') THEN CAST(row_key AS BIGINT) <= ? ELSE FALSE END`,
    [session, last.seq],
  );
  return last.seq - state.anchor.seq;
}
