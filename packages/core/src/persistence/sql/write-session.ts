import type { Checkpoint } from '../../events/index.js';
import type { SessionWrite } from '../persistence-store.js';
import type { SessionScope } from './log-table.js';
import { encodeRow, escapeKey, insertRows, type RowKind, ROW_KINDS } from './rows.js';

function replacing(kind: RowKind, ...columns: string[]): string {
  const keys = new Set(['session', ROW_KINDS[kind].key]);
  const updates = [...columns, 'body', 'checksum'].map((column) => `${column} = excluded.${column}`);
  return `ON CONFLICT (${[...keys].join(', ')}) DO UPDATE SET ${updates.join(', ')}`;
}

export const REPLACE_RECORD: string = replacing('record');

/** The one before is kept too, in case this one is damaged. */
async function writeCheckpoint({ query, session }: SessionScope, checkpoint: Checkpoint): Promise<void> {
  const { seq } = checkpoint.head;
  const row = [session, seq, ...encodeRow(session, seq, checkpoint)];
  await insertRows(query, 'ojas_checkpoints', [row], replacing('checkpoint'));
  await query(
    `DELETE FROM ojas_checkpoints WHERE session = ?
     AND seq < (SELECT max(seq) FROM ojas_checkpoints WHERE session = ? AND seq < ?)`,
    [session, session, seq],
  );
}

export async function writeRows(scope: SessionScope, write: SessionWrite, revision: number): Promise<void> {
  const { query, session, nowMs } = scope;
  const events = write.events.map((event) => [
    session,
    event.seq,
    nowMs,
    ...encodeRow(session, event.seq, event),
  ]);
  await insertRows(query, 'ojas_events', events);

  const texts = [];
  for (const [contentKey, text] of write.contents ?? []) {
    const key = escapeKey(contentKey);
    if (text !== null) {
      texts.push([session, key, revision, ...encodeRow(session, key, text)]);
      continue;
    }
    await query('DELETE FROM ojas_contents WHERE session = ? AND content_key = ?', [session, key]);
    await query("DELETE FROM ojas_quarantine WHERE session = ? AND kind = 'content' AND row_key = ?", [
      session,
      key,
    ]);
  }
  await insertRows(query, 'ojas_contents', texts, replacing('content', 'revision'));

  if (write.checkpoint) await writeCheckpoint(scope, write.checkpoint);
}
