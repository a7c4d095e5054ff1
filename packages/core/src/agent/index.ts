export * from './agent-adapter.js';
export * from './agent-trace.js';
export * from './log-trace.js';
export * from './memory.js';
