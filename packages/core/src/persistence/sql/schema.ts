import { OjasError } from '../../errors/index.js';

/** In SQL that both back ends accept. A released migration never changes: add another. */
const MIGRATIONS: readonly string[] = [
  `CREATE TABLE ojas_schema_migrations (version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL);
  CREATE TABLE ojas_sessions (session TEXT PRIMARY KEY, body TEXT NOT NULL, checksum TEXT NOT NULL);
  CREATE TABLE ojas_logs (
    session TEXT PRIMARY KEY, revision BIGINT NOT NULL, head_seq BIGINT NOT NULL, head_hash TEXT NOT NULL,
    anchor_seq BIGINT NOT NULL, anchor_hash TEXT NOT NULL,
    deletion_revision BIGINT NOT NULL, held_until_ms BIGINT NOT NULL);
  CREATE TABLE ojas_events (
    session TEXT NOT NULL, seq BIGINT NOT NULL, saved_at_ms BIGINT NOT NULL,
    body TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (session, seq));
  CREATE TABLE ojas_checkpoints (
    session TEXT NOT NULL, seq BIGINT NOT NULL,
    body TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (session, seq));
  CREATE TABLE ojas_contents (
    session TEXT NOT NULL, content_key TEXT NOT NULL, revision BIGINT NOT NULL,
    body TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (session, content_key));
  CREATE INDEX ojas_contents_by_revision ON ojas_contents (session, revision);
  CREATE TABLE ojas_quarantine (
    session TEXT NOT NULL, kind TEXT NOT NULL, row_key TEXT NOT NULL,
    body TEXT NOT NULL, PRIMARY KEY (session, kind, row_key));`,
];

export const SCHEMA_VERSION: number = MIGRATIONS.length;

/** Each has a `session` column. `ojas_logs` is first because writers lock it first. */
export const DATA_TABLES = [
  'ojas_logs',
  'ojas_sessions',
  'ojas_events',
  'ojas_checkpoints',
  'ojas_contents',
  'ojas_quarantine',
] as const;

export function checkSchemaVersion(version: number): void {
  if (version <= SCHEMA_VERSION) return;
  throw new OjasError(
    'STORAGE_TOO_NEW',
    `The database has format ${version}, and this Ojas reads up to ${SCHEMA_VERSION}. Nothing was changed: upgrade Ojas.`,
  );
}

/** The script that brings a database up to date. Run it in one transaction. */
export function migrationsAfter(version: number): string {
  checkSchemaVersion(version);
  const record = (number: number): string =>
    `INSERT INTO ojas_schema_migrations VALUES (${number}, CAST(CURRENT_TIMESTAMP AS TEXT));`;
  return MIGRATIONS.map((sql, index) => `${sql}\n${record(index + 1)}`)
    .slice(version)
    .join('\n');
}
