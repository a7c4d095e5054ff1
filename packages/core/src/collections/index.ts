export * from './bounded-map.js';
export * from './ring-buffer.js';
