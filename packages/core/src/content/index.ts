export * from './content-store.js';
export * from './encoding.js';
