export type * from './classifier.js';
export type * from './hallucination.js';
export * from './severity.js';
export * from './verdict.js';
