export * from './module-context.js';
export * from './module-health.js';
