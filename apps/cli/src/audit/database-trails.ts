import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { type AuditTrail, loadTrail } from '@ojas/audit';
import { type ChainHead, OjasError, type SqlPersistenceStore } from '@ojas/core';
import { openExistingStore, type StoreSettings } from '../storage/open-store.js';

const SQLITE_MAGIC = 'SQLite format 3\0';

export interface Selection {
  session?: string;
  head?: ChainHead;
}

/** By its name, since an encrypted file has no header to go by, or else by its header. */
export function isDatabase(path: string): boolean {
  if (/\.(db|sqlite3?)$/i.test(path)) return true;
  try {
    // Reading from a pipe would take the start of a trail out of it.
    if (!statSync(path).isFile()) return false;
    const descriptor = openSync(path, 'r');
    const start = Buffer.alloc(SQLITE_MAGIC.length);
    readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString('latin1') === SQLITE_MAGIC;
  } catch {
    // The trail reader says what is wrong with it.
    return false;
  }
}

async function sessionTrails(
  store: SqlPersistenceStore,
  { session, head }: Selection,
): Promise<AuditTrail[]> {
  const recorded = new Set((await store.loadSessions()).map(({ id }) => id));
  const ids = new Set([...recorded, ...(await store.listLogs())]);
  if (session !== undefined) {
    if (!ids.has(session)) throw new OjasError('NOT_FOUND', `The database has no session "${session}".`);
    return [await loadTrail(store, session, { head })];
  }
  const trails: AuditTrail[] = [];
  for (const id of ids) {
    const trail = await loadTrail(store, id, { head });
    // A log with no record that never had an event only keeps contents, as the MCP server's registry does.
    if (recorded.has(id) || trail.integrity.head.seq > 0 || !trail.integrity.valid) trails.push(trail);
  }
  return trails;
}

export async function databaseTrails(settings: StoreSettings, selection: Selection): Promise<AuditTrail[]> {
  const store = await openExistingStore(settings);
  return store ? sessionTrails(store, selection).finally(() => store.close()) : [];
}
