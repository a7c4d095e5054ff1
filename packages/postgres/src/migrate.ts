import { migrationsAfter, OjasError, type SqlQuery } from '@ojas/core';

/** "ojas" in ASCII. */
const MIGRATION_LOCK = 0x6f6a6173;

async function schemaVersion(query: SqlQuery): Promise<number> {
  // A catalogue query, because to_regclass may answer from before the lock was won.
  const tables = await query(
    "SELECT 1 FROM pg_tables WHERE tablename = 'ojas_schema_migrations' AND schemaname = ANY (current_schemas(false))",
  );
  if (tables.length === 0) return 0;
  const [row] = await query<{ version: number }>(
    'SELECT max(version) AS version FROM ojas_schema_migrations',
  );
  return row?.version ?? 0;
}

/** Runs inside a transaction. Processes that start together take turns. */
export async function migrate(query: SqlQuery): Promise<void> {
  const [encoding] = await query<{ server_encoding: string }>('SHOW server_encoding');
  if (!/^(UTF8|SQL_ASCII)$/.test(encoding?.server_encoding ?? '')) {
    throw new OjasError(
      'INVALID_SETTING',
      `The database's encoding is ${encoding?.server_encoding}. Create one with UTF8.`,
    );
  }
  await query(`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  const script = migrationsAfter(await schemaVersion(query));
  if (script !== '') await query(script);
}
