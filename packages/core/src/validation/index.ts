export * from './parse.js';
export * from './ranges.js';
