import { sha256 } from '../../text/sha256.js';
import type { SqlQuery, SqlValue } from './sql-database.js';

export const ROW_KINDS = {
  record: { table: 'ojas_sessions', key: 'session' },
  event: { table: 'ojas_events', key: 'seq' },
  checkpoint: { table: 'ojas_checkpoints', key: 'seq' },
  content: { table: 'ojas_contents', key: 'content_key' },
} as const;
export type RowKind = keyof typeof ROW_KINDS;

export interface QuarantinedRow {
  session: string;
  kind: RowKind;
  /** An event's or a checkpoint's `seq`, or a content key. */
  key: string;
}

export interface Row {
  session: string;
  key: SqlValue;
  body: string;
  checksum: string;
}
export type DamagedRow = Row & { kind: RowKind };

const ROWS_PER_INSERT = 64;

/** Ids and keys are stored as in JSON: a database would refuse a NUL, and mangle a lone surrogate. */
export function escapeKey(key: string): string {
  return JSON.stringify(key).slice(1, -1);
}

export function unescapeKey(stored: string): string {
  try {
    return JSON.parse(`"${stored}"`);
  } catch {
    return stored;
  }
}

/** Unlike the chain, it blames one row alone. It covers the keys too, so that a moved row shows. */
function checksumOf(session: string, key: SqlValue, body: string): string {
  return sha256(`${session}\n${key}\n${body}`, 'base64url').slice(0, 16);
}

export function encodeRow(session: string, key: SqlValue, value: unknown): [body: string, checksum: string] {
  const body = JSON.stringify(value);
  return [body, checksumOf(session, key, body)];
}

/** `ending` is an `ON CONFLICT` clause. */
export async function insertRows(
  query: SqlQuery,
  table: string,
  rows: SqlValue[][],
  ending = '',
): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const batch = rows.slice(start, start + ROWS_PER_INSERT);
    const tuple = `(${(batch[0] as SqlValue[]).map(() => '?').join(',')})`;
    await query(`INSERT INTO ${table} VALUES ${batch.map(() => tuple).join(',')} ${ending}`, batch.flat());
  }
}

/** Reads rows, leaving out those that fail their checksum and remembering them. */
export class RowReader {
  readonly query: SqlQuery;
  readonly damaged: DamagedRow[] = [];

  constructor(query: SqlQuery) {
    this.query = query;
  }

  /** `lastKey` is that of the last row, damaged or not, from which a next page starts. */
  async read<Value>(
    kind: RowKind,
    clauses: string,
    parameters: readonly SqlValue[] = [],
  ): Promise<{ keys: SqlValue[]; values: Value[]; lastKey?: SqlValue }> {
    const { table, key } = ROW_KINDS[kind];
    const sql = `SELECT session, ${key} AS "key", body, checksum FROM ${table} ${clauses}`;
    const rows = await this.query<Row>(sql, parameters);
    const sound = rows.filter((row) => {
      const isSound = row.checksum === checksumOf(row.session, row.key, row.body);
      if (!isSound) this.damaged.push({ ...row, kind });
      return isSound;
    });
    return {
      keys: sound.map((row) => row.key),
      values: sound.map(({ body }) => JSON.parse(body)),
      lastKey: rows.at(-1)?.key,
    };
  }

  /** A session's rows in order of key, after `afterKey`. */
  page<Value>(
    kind: RowKind,
    session: string,
    afterKey: SqlValue,
    limit: number,
  ): Promise<{ values: Value[]; lastKey?: SqlValue }> {
    const { key } = ROW_KINDS[kind];
    return this.read(kind, `WHERE session = ? AND ${key} > ? ORDER BY ${key} LIMIT ?`, [
      session,
      afterKey,
      limit,
    ]);
  }
}

/** Moves a row aside, unless it was replaced since it was read. */
export async function quarantineRow(
  query: SqlQuery,
  { kind, session, key, checksum }: DamagedRow,
): Promise<void> {
  const { table, key: column } = ROW_KINDS[kind];
  const removed = await query<Pick<Row, 'body'>>(
    `DELETE FROM ${table} WHERE session = ? AND ${column} = ? AND checksum = ? RETURNING body`,
    [session, key, checksum],
  );
  const rows = removed.map(({ body }) => [session, kind, String(key), body]);
  await insertRows(query, 'ojas_quarantine', rows, 'ON CONFLICT DO NOTHING');
}

export function nameRow({
  session,
  kind,
  key,
}: Pick<DamagedRow, 'session' | 'kind' | 'key'>): QuarantinedRow {
  return { session: unescapeKey(session), kind, key: unescapeKey(String(key)) };
}
