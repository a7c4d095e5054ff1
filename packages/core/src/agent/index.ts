export * from './agent-adapter.js';
export * from './agent-trace.js';
export * from './memory.js';
export * from './trace-event.js';
