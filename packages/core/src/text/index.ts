export * from './excerpt.js';
export * from './fingerprint.js';
