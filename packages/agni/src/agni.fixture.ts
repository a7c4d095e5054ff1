import type { AgentTrace } from '@ojas/core';

export const PRICES = {
  small: { inputPerMillion: 2, outputPerMillion: 10, cacheReadPerMillion: 0.2, cacheWritePerMillion: 2.5 },
};

export function turn(fields: Partial<AgentTrace> = {}): AgentTrace {
  return { action: 'reply', kind: 'model', success: true, ...fields };
}

export function call(fields: Partial<AgentTrace> = {}): AgentTrace {
  return { action: 'search', input: 'tides', output: 'three rows', success: true, ...fields };
}
