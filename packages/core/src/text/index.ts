export * from './counts.js';
export * from './excerpt.js';
export * from './fingerprint.js';
export * from './sentences.js';
export * from './stem.js';
export * from './stop-words.js';
export * from './words.js';
export * from './sha256.js';
