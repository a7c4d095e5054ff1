export * from './severity.js';
export * from './verdict.js';
