export { fromOpenAiMessages } from './formats/openai-chat.js';
export type { RunSource } from './input/sources.js';
export { type ReadOptions, type ReadProgress, readRuns } from './reading/read-runs.js';
export type { ReadProblem, ReadResult } from './reading/read-result.js';
export type { Run, RunFormat, RunMessage, ToolCall } from './run/run.js';
export { type RunUsage, runUsage } from './run/run-usage.js';
export { type RunTrace, toTraces } from './run/to-traces.js';
