import { statSync } from 'node:fs';
import { OjasError, type QuarantinedRow, type SqlPersistenceStore } from '@ojas/core';
import { warn } from '../terminal/output.js';
import type { StoreSettings } from './store-options.js';

export { type StoreFlags, type StoreSettings, storeOptions, storeSettings } from './store-options.js';

export function describeRow({ session, kind, key }: QuarantinedRow): string {
  return kind === 'record' ? `the record of session "${session}"` : `${kind} ${key} of session "${session}"`;
}

export function checkStoreSettings({ dbPath, dbKey, postgresUrl }: StoreSettings): void {
  if (dbPath !== undefined && postgresUrl !== undefined) {
    throw new OjasError('INVALID_SETTING', 'Name either a SQLite file or a PostgreSQL URL, not both.');
  }
  // Each of these would leave someone believing that their data is encrypted.
  if (dbKey && dbPath === undefined) {
    throw new OjasError(
      'INVALID_SETTING',
      'OJAS_DB_KEY encrypts only a SQLite file. Name one with --db or OJAS_DB_PATH.',
    );
  }
  if (dbKey === '' && dbPath !== undefined) {
    throw new OjasError('INVALID_SETTING', 'OJAS_DB_KEY is empty. Give it a value, or unset it.');
  }
}

/** Returns `undefined` if no store is named. A back end is loaded only when it is asked for. */
export async function openStore(settings: StoreSettings): Promise<SqlPersistenceStore | undefined> {
  checkStoreSettings(settings);
  const { dbPath, dbKey, postgresUrl } = settings;
  const options = {
    onQuarantine: (row: QuarantinedRow) => warn(`Quarantined as damaged: ${describeRow(row)}.`),
  };
  if (dbPath !== undefined) {
    const { SQLitePersistenceStore } = await import('@ojas/sqlite');
    return new SQLitePersistenceStore({ dbPath, encryptionKey: dbKey }, options);
  }
  if (postgresUrl === undefined) return undefined;
  const { PostgresPersistenceStore } = await import('@ojas/postgres');
  return new PostgresPersistenceStore({ url: postgresUrl }, options).connect();
}

/** For a command that inspects a database. Opening would create it, and a mistyped path would then pass its check. */
export async function openExistingStore(settings: StoreSettings): Promise<SqlPersistenceStore | undefined> {
  const { dbPath } = settings;
  if (dbPath !== undefined && !statSync(dbPath, { throwIfNoEntry: false })?.size) {
    throw new OjasError('NOT_FOUND', `There is no database at ${dbPath}.`);
  }
  return openStore(settings);
}
