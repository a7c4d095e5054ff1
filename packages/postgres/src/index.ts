export { type PostgresStorePolicy, postgresStorePolicySchema } from './policy.js';
export { PostgresPersistenceStore } from './postgres-store.js';
