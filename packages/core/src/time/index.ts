export * from './deadline.js';
export * from './sources.js';
export { parseTimestamp, timestampSchema } from './timestamp.js';
