export * from './error-message.js';
export * from './ojas-error.js';
