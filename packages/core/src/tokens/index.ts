export * from './token-estimator.js';
export * from './usage.js';
