import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DATA_TABLES, OjasError } from '@ojas/core';
import type { Connection } from './driver.js';
import { connect, createPrivateFile, quoted, schemaVersion } from './open-connection.js';
import type { SQLiteSettings } from './policy.js';
import { storageError } from './storage-error.js';

const SUFFIXES = ['-wal', '-shm', ''];

/** Lends a path beside `path`, and so on the same disk, which is cleared afterwards. */
export async function withScratchFile<Result>(
  path: string,
  work: (scratch: string) => Promise<Result>,
): Promise<Result> {
  const scratch = `${path}.${randomUUID()}.tmp`;
  try {
    createPrivateFile(scratch);
    return await work(scratch);
  } catch (error) {
    throw storageError(error, path);
  } finally {
    for (const suffix of SUFFIXES) if (existsSync(scratch + suffix)) rmSync(scratch + suffix);
  }
}

/** One consistent snapshot, under the same key, without free pages. Writers elsewhere go on meanwhile. */
export function snapshot(connection: Connection, path: string): void {
  connection.exec(`VACUUM INTO ${quoted(path)}`);
}

export function snapshotBackup(settings: SQLiteSettings, backupPath: string, scratch: string): void {
  if (!existsSync(backupPath)) throw new OjasError('NOT_FOUND', `There is no backup at ${backupPath}.`);
  connect({ ...settings, dbPath: backupPath }, true, (backup) => {
    if (schemaVersion(backup, backupPath) === 0) {
      throw new OjasError('STORAGE_CORRUPT', `The backup ${backupPath} is empty. Nothing was replaced.`);
    }
    snapshot(backup, scratch);
    backup.close();
  });
}

function syncToDisk(path: string, flags: string): void {
  const handle = openSync(path, flags);
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** After a power cut, `path` is whole or absent. */
export function publish(scratch: string, path: string): void {
  syncToDisk(scratch, 'r+');
  renameSync(scratch, path);
  if (process.platform !== 'win32') syncToDisk(dirname(path), 'r');
}

/** Returns where the file went. */
export function setAside(path: string): string {
  const aside = `${path}.replaced-${randomUUID().slice(0, 8)}`;
  for (const suffix of SUFFIXES) if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix);
  return aside;
}

const NEXT_REVISION_SQL = `SELECT 1 + coalesce(max(revision), 0) AS revision
  FROM (SELECT revision FROM main.ojas_logs UNION ALL SELECT revision FROM source.ojas_logs)`;

/** Swaps the rows and not the file, in one transaction, so that other processes may keep the database open. */
export function replaceRows(connection: Connection, sourcePath: string, key = ''): void {
  connection.prepare('ATTACH ? AS source KEY ?').run(sourcePath, key);
  try {
    connection.exec('BEGIN IMMEDIATE');
    const [{ revision }] = connection.prepare(NEXT_REVISION_SQL).all() as [{ revision: number }];
    for (const table of DATA_TABLES) {
      connection.exec(`DELETE FROM main.${table}; INSERT INTO main.${table} SELECT * FROM source.${table}`);
    }
    // Readers catch up by revision. If one were used twice, they would keep the content that was replaced.
    connection.exec(`UPDATE main.ojas_logs SET revision = ${revision}, deletion_revision = ${revision}, held_until_ms = 0;
      UPDATE main.ojas_contents SET revision = ${revision};
      COMMIT`);
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK');
    connection.exec('DETACH source');
  }
}
