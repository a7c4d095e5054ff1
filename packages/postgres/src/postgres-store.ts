import { OjasError, parseSettings, SqlPersistenceStore, type SqlStoreOptions } from '@ojas/core';
import { type PostgresStorePolicy, postgresStorePolicySchema } from './policy.js';
import { PostgresDatabase } from './postgres-database.js';

/** Sessions in a database that processes on many machines may share. */
export class PostgresPersistenceStore extends SqlPersistenceStore {
  readonly #database: PostgresDatabase;

  constructor(policy: PostgresStorePolicy, options: SqlStoreOptions = {}) {
    const settings = parseSettings('PostgresPersistenceStore', postgresStorePolicySchema, policy);
    // Checked apart from the schema, whose messages quote the value.
    if (!/^postgres(ql)?:\/\//.test(settings.url)) {
      throw new OjasError(
        'INVALID_SETTING',
        'A PostgreSQL URL looks like postgres://user:password@host/database.',
      );
    }
    const database = new PostgresDatabase(settings);
    super(database, settings, options);
    this.#database = database;
  }

  /** Connects and migrates now, so that a wrong URL shows at start-up. Otherwise the first call does. */
  async connect(): Promise<this> {
    await this.#database.ready();
    return this;
  }
}
