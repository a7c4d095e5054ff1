import type { ContextItem } from '../context/index.js';
import type { JsonObject } from '../json/index.js';
import type { Memory } from './memory.js';

export interface AgentResult {
  output: string;
  /** Taken as true when left out. */
  success?: boolean;
  tokensUsed?: number;
}

/** A tool that Ojas lends to an agent for one task. */
export interface AgentTool {
  name: string;
  description: string;
  /** A JSON Schema for the arguments. */
  parameters: JsonObject;
  /** Rejects when the tool fails, with a message that is fit to show to the model. */
  call(args: unknown, signal?: AbortSignal): Promise<string>;
}

/** All that Ojas needs to know about an agent in order to feed, repair and stress it. */
export interface AgentAdapter {
  process(task: string, context: ContextItem[], signal?: AbortSignal): Promise<AgentResult>;
  /** Like `process`, with tools that the agent may call. */
  processWithTools?(
    task: string,
    context: ContextItem[],
    tools: AgentTool[],
    signal?: AbortSignal,
  ): Promise<AgentResult>;
  /** A memory replaces any earlier one with the same id. */
  injectMemory?(memory: Memory): void | Promise<void>;
  /** Does nothing if the agent has no memory with that id. */
  removeMemory?(id: string): void | Promise<void>;
}
