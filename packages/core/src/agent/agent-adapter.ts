import type { ContextItem } from '../context/index.js';
import type { Memory } from './memory.js';

export interface AgentResult {
  output: string;
  /** Taken as true when left out. */
  success?: boolean;
  tokensUsed?: number;
}

/** All that Ojas needs to know about an agent in order to feed, repair and stress it. */
export interface AgentAdapter {
  process(task: string, context: ContextItem[], signal?: AbortSignal): Promise<AgentResult>;
  injectMemory?(memory: Memory): void | Promise<void>;
}
