import type { AgentTrace } from '@ojas/core';

const TOOLS = ['search', 'read_page', 'get_order', 'send_reply'];
const START_MS = Date.UTC(2026, 0, 1);

/** An ordinary step of a support agent. One in twenty fails. */
export function smallTrace(index: number): AgentTrace {
  const success = index % 20 !== 0;
  return {
    id: `trace-${index}`,
    agentId: 'support',
    action: TOOLS[index % TOOLS.length] as string,
    input: { query: `order ${index}` },
    output: success ? `Order ${index} left the depot.` : `Error: order ${index} was not found.`,
    success,
    durationMs: 20 + (index % 7),
    timestamp: new Date(START_MS + index).toISOString(),
    tokensUsed: 120,
  };
}
