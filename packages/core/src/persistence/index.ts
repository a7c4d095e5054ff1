export * from './memory-store.js';
export type * from './persistence-store.js';
export type { EventGap, StoredHistory } from './stored-history.js';
export type { IntegrityReport } from './sql/check-integrity.js';
export { type Retention, retentionSchema } from './sql/retention.js';
export type { QuarantinedRow } from './sql/rows.js';
export type * from './sql/sql-database.js';
export { checkSchemaVersion, DATA_TABLES, migrationsAfter, SCHEMA_VERSION } from './sql/schema.js';
export * from './sql/sql-store.js';
