export * from './memory-store.js';
export type * from './persistence-store.js';
export type { EventGap, StoredHistory } from './stored-history.js';
