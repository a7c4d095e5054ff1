export type SqlValue = string | number;

/** Runs one statement, whose parameters are written `?`. Integers come back as numbers. */
export type SqlQuery = <Row = unknown>(sql: string, parameters?: readonly SqlValue[]) => Promise<Row[]>;

/** What differs between SQLite and PostgreSQL. Every failure is an `OjasError`. */
export interface SqlDatabase {
  /** An expression for the time in milliseconds. Holds use it, so that machines' clocks need not agree. */
  readonly nowMs: string;
  /** One reading statement, outside any transaction. */
  query: SqlQuery;
  /** A `read` sees one snapshot. `work` may be started again if it was certainly rolled back. */
  transaction<Result>(mode: 'read' | 'write', work: (query: SqlQuery) => Promise<Result>): Promise<Result>;
  /** Called after a deletion is committed, to destroy stale copies. It never rejects. */
  scrub?(): Promise<void>;
  /** Damage below the level of rows. */
  checkStructure?(): Promise<string[]>;
  reclaimSpace(): Promise<void>;
  sizeBytes(): Promise<number>;
  close(): Promise<void>;
}
