import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkSchemaVersion, migrationsAfter, OjasError, SCHEMA_VERSION } from '@ojas/core';
import type { Connection } from './driver.js';
import type { SQLiteSettings } from './policy.js';
import { storageError } from './storage-error.js';

const RETRY_MS = 10;
const MAX_IDLE_WAL_BYTES = 2 ** 26;

export const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Runs `work` on a new connection, which is closed if it throws. */
export function connect<Result>(
  { driver: Driver, dbPath, encryptionKey, busyTimeoutMs }: SQLiteSettings,
  readonly: boolean,
  work: (connection: Connection) => Result,
): Result {
  let connection: Connection | undefined;
  try {
    connection = new Driver(dbPath, { readonly, timeout: busyTimeoutMs });
    if (encryptionKey !== undefined) {
      // Named, so that files still open if the driver changes its default.
      connection.pragma("cipher = 'chacha20'");
      connection.pragma(`key = ${quoted(encryptionKey)}`);
      // Temporary files are not encrypted.
      connection.pragma('temp_store = MEMORY');
    }
    return work(connection);
  } catch (error) {
    connection?.close();
    throw storageError(error, dbPath);
  }
}

/** 0 for an empty file. It throws for a newer version's file, and for another program's. */
export function schemaVersion(connection: Connection, path: string): number {
  const tables = connection.prepare('SELECT name FROM sqlite_master').all() as { name: string }[];
  if (tables.length === 0) return 0;
  if (!tables.some(({ name }) => name === 'ojas_schema_migrations')) {
    throw new OjasError(
      'STORAGE_FOREIGN',
      `${path} is another program's database. Name a file for Ojas alone.`,
    );
  }
  const rows = connection.prepare('SELECT max(version) AS version FROM ojas_schema_migrations').all();
  const [{ version }] = rows as [{ version: number }];
  checkSchemaVersion(version);
  return version;
}

/** Creates the file for its owner alone. SQLite gives the WAL the same mode. */
export function createPrivateFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // Closing any handle on a file drops this process's locks on it, so one that exists is left alone.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
}

function prepare(connection: Connection, { dbPath, synchronous, maxSizeBytes }: SQLiteSettings): Connection {
  const version = schemaVersion(connection, dbPath);
  connection.pragma('journal_mode = WAL');
  connection.pragma(`journal_size_limit = ${MAX_IDLE_WAL_BYTES}`);
  connection.pragma(`synchronous = ${synchronous}`);
  connection.pragma('secure_delete = ON');
  if (version < SCHEMA_VERSION) {
    connection.exec('BEGIN IMMEDIATE');
    // Another process may have migrated while this one waited for the lock.
    connection.exec(migrationsAfter(schemaVersion(connection, dbPath)));
    connection.exec('COMMIT');
  }
  if (maxSizeBytes !== undefined) {
    const pageBytes = connection.pragma('page_size', { simple: true });
    connection.pragma(`max_page_count = ${Math.floor(maxSizeBytes / Number(pageBytes))}`);
  }
  // From here on the store waits for locks itself, without blocking the event loop.
  connection.pragma('busy_timeout = 0');
  return connection;
}

export function openConnection(settings: SQLiteSettings): Connection {
  const { dbPath, busyTimeoutMs } = settings;
  const deadlineMs = performance.now() + busyTimeoutMs;
  for (;;) {
    try {
      if (dbPath !== ':memory:') createPrivateFile(dbPath);
      if (existsSync(`${dbPath}-wal`)) {
        // A writable connection would merge that WAL into a file that is then refused.
        connect(settings, true, (probe) => [schemaVersion(probe, dbPath), probe.close()]);
      }
      return connect(settings, false, (connection) => prepare(connection, settings));
    } catch (error) {
      // Two processes that switch a new file to WAL at once are refused without the usual wait.
      const failure = storageError(error, dbPath);
      if (failure.code !== 'STORAGE_BUSY' || performance.now() >= deadlineMs) throw failure;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
