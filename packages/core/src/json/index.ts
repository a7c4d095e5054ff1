export * from './canonical-json.js';
export { type FrozenJson, freezeJson, type Redactor } from './freeze-json.js';
export * from './json-value.js';
export * from './parse-json.js';
export * from './to-text.js';
