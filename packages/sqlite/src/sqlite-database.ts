import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { OjasError, type SqlDatabase, type SqlQuery, type SqlValue } from '@ojas/core';
import type { Connection, Statement } from './driver.js';
import { openConnection } from './open-connection.js';
import type { SQLiteSettings } from './policy.js';
import { storageError } from './storage-error.js';

const MAX_POLL_MS = 8;

/** One connection, on which calls take turns. */
export class SqliteDatabase implements SqlDatabase {
  readonly nowMs = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";
  readonly #settings: SQLiteSettings;
  readonly #connection: Connection;
  readonly #statements = new Map<string, Statement>();
  #queue: Promise<unknown> = Promise.resolve();
  #needsScrub = false;

  constructor(settings: SQLiteSettings) {
    this.#settings = settings;
    this.#connection = openConnection(settings);
  }

  readonly query: SqlQuery = (sql, parameters) => this.use(() => this.#query(sql, parameters));

  transaction<Result>(mode: 'read' | 'write', work: (query: SqlQuery) => Promise<Result>): Promise<Result> {
    return this.use(async (connection) => {
      await this.#query(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
      try {
        const result = await work(this.#query);
        await this.#query('COMMIT');
        if (this.#needsScrub) this.#emptyWal();
        return result;
      } finally {
        if (connection.inTransaction) connection.exec('ROLLBACK');
      }
    });
  }

  /** Gives `work` the connection, again and again while another process has the lock. Others go in between. */
  async use<Result>(work: (connection: Connection) => Result | Promise<Result>): Promise<Result> {
    const { dbPath, busyTimeoutMs } = this.#settings;
    let deadlineMs: number | undefined;
    for (let pollMs = 1; ; pollMs = Math.min(2 * pollMs, MAX_POLL_MS)) {
      const turn = this.#queue.then(() => {
        if (!this.#connection.open) throw new OjasError('INVALID_STATE', 'The store is closed.');
        return work(this.#connection);
      });
      this.#queue = turn.catch(() => undefined);
      try {
        return await turn;
      } catch (error) {
        const failure = storageError(error, dbPath);
        deadlineMs ??= performance.now() + busyTimeoutMs;
        if (failure.code !== 'STORAGE_BUSY' || performance.now() >= deadlineMs) throw failure;
        await sleep(pollMs);
      }
    }
  }

  async scrub(): Promise<void> {
    await this.use(() => this.#emptyWal()).catch(() => undefined);
  }

  async checkStructure(): Promise<string[]> {
    try {
      const rows = await this.query<{ integrity_check: string }>('PRAGMA integrity_check');
      return rows.map((row) => row.integrity_check).filter((message) => message !== 'ok');
    } catch (error) {
      if ((error as OjasError).code !== 'STORAGE_CORRUPT') throw error;
      return ['Pages of the file are unreadable.'];
    }
  }

  async reclaimSpace(): Promise<void> {
    await this.use((connection) => connection.exec('VACUUM'));
    await this.scrub();
  }

  async sizeBytes(): Promise<number> {
    const { dbPath } = this.#settings;
    const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    return sizeOf(dbPath) + sizeOf(`${dbPath}-wal`);
  }

  async close(): Promise<void> {
    const closing = this.#queue.then(() => {
      if (this.#needsScrub) this.#emptyWal();
      this.#connection.close();
    });
    this.#queue = closing.catch(() => undefined);
    await closing;
  }

  readonly #query: SqlQuery = async <Row>(sql: string, parameters: readonly SqlValue[] = []) => {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    if (statement.reader) return statement.all(parameters) as Row[];
    statement.run(parameters);
    return [];
  };

  /** The WAL holds old copies of pages. If another process is using it, the next transaction tries again. */
  #emptyWal(): void {
    try {
      this.#needsScrub = this.#connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0;
    } catch {
      this.#needsScrub = true;
    }
  }
}
