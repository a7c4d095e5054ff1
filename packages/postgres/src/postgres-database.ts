import { setTimeout as sleep } from 'node:timers/promises';
import {
  DATA_TABLES,
  MAX_TIMER_MS,
  OjasError,
  type SqlDatabase,
  type SqlQuery,
  type SqlValue,
} from '@ojas/core';
import pg from 'pg';
import { migrate } from './migrate.js';
import type { PostgresSettings } from './policy.js';
import { storageError } from './storage-error.js';

const MAX_RETRY_MS = 500;

/** Every BIGINT here is a count or a time, well within a double. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** A connection's failure also rejects its query. Unheard, the event would end the process. */
const ignore = (): void => undefined;

function queryOn(client: pg.PoolClient): SqlQuery {
  return async <Row>(sql: string, parameters: readonly SqlValue[] = []) => {
    let count = 0;
    const { rows } = await client.query(
      sql.replaceAll('?', () => `$${++count}`),
      [...parameters],
    );
    return rows as Row[];
  };
}

export class PostgresDatabase implements SqlDatabase {
  readonly nowMs = 'CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)';
  readonly #settings: PostgresSettings;
  readonly #pool: pg.Pool;
  readonly #begin: Record<'read' | 'write', string>;
  #migration: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(settings: PostgresSettings) {
    const { url, maxConnections, connectTimeoutMs, busyTimeoutMs, queryTimeoutMs } = settings;
    this.#settings = settings;
    this.#pool = new pg.Pool({
      connectionString: url,
      max: maxConnections,
      connectionTimeoutMillis: connectTimeoutMs,
      query_timeout: queryTimeoutMs,
      keepAlive: true,
      allowExitOnIdle: true,
      fallback_application_name: 'ojas',
      types,
    });
    this.#pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
    // Set for each transaction, so that neither the server's defaults nor a pooler can change them.
    const limits = `SET LOCAL lock_timeout = ${busyTimeoutMs};
      SET LOCAL idle_in_transaction_session_timeout = ${queryTimeoutMs}`;
    this.#begin = {
      read: `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${limits}`,
      write: `BEGIN ISOLATION LEVEL READ COMMITTED; ${limits};
        SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`,
    };
  }

  /** A failure is not remembered, so that a server that comes up late is used. */
  ready(): Promise<void> {
    this.#migration ??= this.#transaction('write', migrate).catch((error: unknown) => {
      this.#migration = undefined;
      throw error;
    });
    return this.#migration;
  }

  readonly query: SqlQuery = async (sql, parameters) => {
    await this.ready();
    return this.#use((client) => queryOn(client)(sql, parameters));
  };

  async transaction<Result>(
    mode: 'read' | 'write',
    work: (query: SqlQuery) => Promise<Result>,
  ): Promise<Result> {
    await this.ready();
    return this.#transaction(mode, work);
  }

  /** Not `VACUUM FULL`, which would lock every other process out. */
  async reclaimSpace(): Promise<void> {
    const vacuum = { text: `VACUUM (ANALYZE) ${DATA_TABLES.join(', ')}`, query_timeout: MAX_TIMER_MS };
    await this.#use((client) => client.query(vacuum));
  }

  async sizeBytes(): Promise<number> {
    const sizes = DATA_TABLES.map((table) => `pg_total_relation_size('${table}')`);
    const [row] = await this.query<{ bytes: number }>(`SELECT ${sizes.join(' + ')} AS bytes`);
    return row?.bytes ?? 0;
  }

  close(): Promise<void> {
    this.#closing ??= this.#pool.end();
    return this.#closing;
  }

  #transaction<Result>(mode: 'read' | 'write', work: (query: SqlQuery) => Promise<Result>): Promise<Result> {
    return this.#use(async (client) => {
      await client.query(this.#begin[mode]);
      const result = await work(queryOn(client));
      await client.query('COMMIT').catch((error: unknown) => {
        if (mode === 'read' || storageError(error).code !== 'STORAGE_UNAVAILABLE') throw error;
        // Trying again could save the write twice.
        throw new OjasError(
          'STORAGE_OUTCOME_UNKNOWN',
          'The connection to PostgreSQL was lost during a commit. The write was saved whole or not at all: read to find out.',
          { cause: error },
        );
      });
      return result;
    });
  }

  /** Gives `work` a connection, and another for as long as the server is away. */
  async #use<Result>(work: (client: pg.PoolClient) => Promise<Result>): Promise<Result> {
    const deadlineMs = performance.now() + this.#settings.connectTimeoutMs;
    for (let retryMs = 10; ; retryMs = Math.min(2 * retryMs, MAX_RETRY_MS)) {
      if (this.#closing) throw new OjasError('INVALID_STATE', 'The store is closed.');
      let client: pg.PoolClient | undefined;
      try {
        client = await this.#pool.connect();
        const result = await work(client);
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, whatever state it is in.
        client?.release(true);
        const failure = storageError(error);
        if (failure.code !== 'STORAGE_UNAVAILABLE' || performance.now() >= deadlineMs) throw failure;
        await sleep(retryMs);
      }
    }
  }
}
