export * from './context-item.js';
export type * from './omission.js';
export type * from './reranker.js';
