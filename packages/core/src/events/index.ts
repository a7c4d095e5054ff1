export type * from './catalogue/index.js';
export * from './event-filter.js';
export type { ChainHead } from './event-hash.js';
export * from './event-log.js';
export * from './health-event.js';
export type * from './reducer.js';
export type { EventSink, SinkStats } from './sink-queue.js';
export * from './verify-chain.js';
