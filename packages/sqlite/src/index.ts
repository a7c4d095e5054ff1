export type { SqliteDriver } from './driver.js';
export { type SQLiteStoreOptions, type SQLiteStorePolicy, sqliteStorePolicySchema } from './policy.js';
export { SQLitePersistenceStore } from './sqlite-store.js';
