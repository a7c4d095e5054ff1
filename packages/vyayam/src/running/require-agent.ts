import { type AgentAdapter, OjasError } from '@ojas/core';

export function requireAgent(agent: AgentAdapter): void {
  if (typeof agent?.process !== 'function') {
    throw new OjasError('INVALID_INPUT', 'The agent must have a process(task, context, signal) method.');
  }
}
