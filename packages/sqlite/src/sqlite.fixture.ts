import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { isSkipped } from '../../core/src/persistence/sql/sql-contract.fixture.js';
import { loadDriver } from './driver.js';
import type { SQLiteStoreOptions, SQLiteStorePolicy } from './policy.js';
import { SQLitePersistenceStore } from './sqlite-store.js';

function hasDriver() {
  try {
    return Boolean(loadDriver(true));
  } catch {
    return false;
  }
}

export const SKIP_SQLITE = isSkipped(
  hasDriver(),
  'tests of SQLite. "npm run setup -- --sqlite" builds its driver.',
);

/** A database path in a scratch folder. All that is opened through it is closed after the test. */
export function scratchDatabase(defaults: Partial<SQLiteStorePolicy> = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'ojas-sqlite-'));
  const dbPath = join(dir, 'ojas.db');
  const opened: { close(): unknown }[] = [];
  onTestFinished(async () => {
    for (const handle of opened) await handle.close();
    rmSync(dir, { recursive: true });
  });
  const track = <Handle extends { close(): unknown }>(handle: Handle) => {
    opened.push(handle);
    return handle;
  };
  const raw = (path = dbPath) => track(new (loadDriver(false))(path));
  return {
    dir,
    dbPath,
    raw,
    exec: (sql: string, path = dbPath) => void (raw(path).exec(sql) as { close(): unknown }).close(),
    open: (policy: Partial<SQLiteStorePolicy> = {}, options?: SQLiteStoreOptions) =>
      track(new SQLitePersistenceStore({ dbPath, ...defaults, ...policy }, options)),
  };
}

/** The bytes of a database and its WAL. */
export const bytesOf = (path: string) =>
  Buffer.concat([path, `${path}-wal`].filter((file) => existsSync(file)).map((file) => readFileSync(file)));
