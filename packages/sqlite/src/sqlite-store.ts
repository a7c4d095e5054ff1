import { existsSync } from 'node:fs';
import { OjasError, parseSettings, SqlPersistenceStore } from '@ojas/core';
import { publish, replaceRows, setAside, snapshot, snapshotBackup, withScratchFile } from './backup-files.js';
import { loadDriver, requireCipher } from './driver.js';
import {
  type SQLiteSettings,
  type SQLiteStoreOptions,
  type SQLiteStorePolicy,
  sqliteStorePolicySchema,
} from './policy.js';
import { SqliteDatabase } from './sqlite-database.js';

const BEYOND_REPAIR = ['STORAGE_CORRUPT', 'STORAGE_UNREADABLE'];

function resolveSettings(policy: SQLiteStorePolicy, options: SQLiteStoreOptions): SQLiteSettings {
  const settings = parseSettings('SQLitePersistenceStore', sqliteStorePolicySchema, policy);
  const needsCipher = settings.encryptionKey !== undefined;
  const { driver = loadDriver(needsCipher) } = options;
  if (needsCipher) requireCipher(driver);
  return { ...settings, driver };
}

/** Lends `work` a copy of the backup that is migrated and checked. The backup itself is only read. */
function withCheckedCopy<Result>(
  settings: SQLiteSettings,
  backupPath: string,
  work: (copyPath: string) => Promise<Result>,
): Promise<Result> {
  return withScratchFile(settings.dbPath, async (dbPath) => {
    snapshotBackup(settings, backupPath, dbPath);
    const copy = new SqlPersistenceStore(new SqliteDatabase({ ...settings, dbPath }), {}, {});
    const report = await copy.checkIntegrity().finally(() => copy.close());
    if (report.ok) return work(dbPath);
    const reason = report.problems[0] ?? `Damaged rows: ${report.damaged.length}.`;
    throw new OjasError(
      'STORAGE_CORRUPT',
      `The backup ${backupPath} failed its check, and nothing was replaced. ${reason}`,
      {
        details: { report },
      },
    );
  });
}

async function adopt(
  database: SqliteDatabase,
  copyPath: string,
  { encryptionKey }: SQLiteSettings,
): Promise<void> {
  await database.use((connection) => replaceRows(connection, copyPath, encryptionKey));
  await database.scrub();
}

/** Sessions in one file, which several processes on one machine may share. */
export class SQLitePersistenceStore extends SqlPersistenceStore {
  readonly #settings: SQLiteSettings;
  readonly #database: SqliteDatabase;

  constructor(policy: SQLiteStorePolicy, options: SQLiteStoreOptions = {}) {
    const settings = resolveSettings(policy, options);
    const database = new SqliteDatabase(settings);
    super(database, settings, options);
    this.#settings = settings;
    this.#database = database;
  }

  /** `restore` for a database that may be too damaged to open. Such a file is renamed, never deleted. */
  static async restore(
    backupPath: string,
    policy: SQLiteStorePolicy,
    options: SQLiteStoreOptions = {},
  ): Promise<{ setAsidePath?: string }> {
    const settings = resolveSettings(policy, options);
    return withCheckedCopy(settings, backupPath, async (copyPath) => {
      try {
        const database = new SqliteDatabase(settings);
        try {
          if ((await database.checkStructure()).length === 0) {
            await adopt(database, copyPath, settings);
            return {};
          }
        } finally {
          await database.close();
        }
      } catch (error) {
        if (!BEYOND_REPAIR.includes((error as OjasError).code)) throw error;
      }
      const setAsidePath = setAside(settings.dbPath);
      publish(copyPath, settings.dbPath);
      return { setAsidePath };
    });
  }

  /** Copies the database, while it is in use, to a new file under the same key. */
  async backup(path: string): Promise<void> {
    if (existsSync(path)) throw new OjasError('INVALID_INPUT', `${path} exists already. Name a new file.`);
    await withScratchFile(path, async (scratch) => {
      await this.#database.use((connection) => snapshot(connection, scratch));
      publish(scratch, path);
    });
  }

  /** Replaces every session with the backup's, if the backup passes `checkIntegrity`. */
  restore(backupPath: string): Promise<void> {
    return withCheckedCopy(this.#settings, backupPath, (copyPath) =>
      adopt(this.#database, copyPath, this.#settings),
    );
  }
}
