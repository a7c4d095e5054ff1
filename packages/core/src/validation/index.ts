export * from './function-schema.js';
export * from './parse.js';
export * from './ranges.js';
