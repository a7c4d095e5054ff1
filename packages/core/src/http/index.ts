export * from './read-body.js';
export * from './service-url.js';
