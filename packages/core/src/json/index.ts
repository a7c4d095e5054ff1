export * from './canonical-json.js';
export * from './freeze-json.js';
export * from './json-value.js';
export * from './to-text.js';
