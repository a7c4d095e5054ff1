import { OjasError, type PersistenceStore, type Retention, type SqlPersistenceStore } from '@ojas/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { checkStoreSettings, describeRow, openExistingStore } from '../storage/open-store.js';
import { type StoreFlags, storeSettings } from '../storage/store-options.js';
import { print } from '../terminal/output.js';
import { printable } from '../terminal/printable.js';

export interface DbOptions extends StoreFlags, Retention {
  json: boolean;
  quarantine?: boolean;
}

function report({ json }: DbOptions, data: object, ...lines: string[]): void {
  print(...(json ? [JSON.stringify(data)] : lines).map((line) => printable(line)));
}

function noDatabase(): OjasError {
  return new OjasError(
    'INVALID_INPUT',
    'Name a database with --db or --postgres-url, or OJAS_DB_PATH or OJAS_POSTGRES_URL.',
  );
}

async function withStore<Result>(
  flags: StoreFlags,
  work: (store: SqlPersistenceStore) => Promise<Result>,
): Promise<Result> {
  const store = await openExistingStore(storeSettings(flags));
  if (!store) throw noDatabase();
  return work(store).finally(() => store.close());
}

function sqlitePolicy(flags: StoreFlags, alternative: string): { dbPath: string; encryptionKey?: string } {
  const settings = storeSettings(flags);
  checkStoreSettings(settings);
  if (settings.dbPath !== undefined) return { dbPath: settings.dbPath, encryptionKey: settings.dbKey };
  if (settings.postgresUrl === undefined) throw noDatabase();
  throw new OjasError('INVALID_INPUT', `This command is for SQLite. For PostgreSQL, use ${alternative}.`);
}

export async function check(options: DbOptions): Promise<ExitCode> {
  const found = await withStore(options, (store) =>
    store.checkIntegrity({ quarantine: options.quarantine }),
  ).catch((error: unknown) => {
    // Damage that stops the file from opening is a finding, and not bad usage.
    if (!(error instanceof OjasError && error.code === 'STORAGE_CORRUPT')) throw error;
    return { ok: false, sessions: 0, events: 0, problems: [error.message], damaged: [], quarantined: [] };
  });
  report(
    options,
    found,
    ...found.problems,
    ...found.damaged.map((row) => `Damaged: ${describeRow(row)}. Restore a backup, or add --quarantine.`),
    ...found.quarantined.map((row) => `Quarantined: ${describeRow(row)}.`),
    `${found.ok ? 'The database is sound' : 'The database has damage'}. Sessions: ${found.sessions}. Events: ${found.events}.`,
  );
  return found.ok ? EXIT.ok : EXIT.findings;
}

export async function backup(file: string, options: DbOptions): Promise<ExitCode> {
  const { dbPath } = sqlitePolicy(options, 'pg_dump');
  await withStore(options, async (store: PersistenceStore) => store.backup?.(file));
  report(options, { backup: file }, `Copied ${dbPath} to ${file}.`);
  return EXIT.ok;
}

export async function restore(file: string, options: DbOptions): Promise<ExitCode> {
  const policy = sqlitePolicy(options, 'pg_restore');
  const { SQLitePersistenceStore } = await import('@ojas/sqlite');
  const { setAsidePath } = await SQLitePersistenceStore.restore(file, policy);
  const notes = setAsidePath
    ? [`The old file was unreadable, and is now ${setAsidePath}. Restart whatever had it open.`]
    : [];
  report(
    options,
    { restored: policy.dbPath, setAsidePath },
    `Restored ${policy.dbPath} from ${file}.`,
    ...notes,
  );
  return EXIT.ok;
}

export async function compact(options: DbOptions): Promise<ExitCode> {
  const { retainEvents, retainDays } = options;
  const result = await withStore(options, (store) => store.compact({ retainEvents, retainDays }));
  report(
    options,
    result,
    `Events removed: ${result.removedEvents}. Bytes: ${result.bytesBefore} before, ${result.bytesAfter} after.`,
  );
  return EXIT.ok;
}
