export * from './random.js';
export * from './summaries.js';
export * from './wilson.js';
