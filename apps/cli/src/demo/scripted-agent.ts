import { type AgentAdapter, type AgentTrace, defaultTokenEstimator } from '@ojas/core';
import type { StepDecision } from '@ojas/runtime';
import { brokenOrderLookup } from './scenario.js';

const MAX_ATTEMPTS = 25;
const ORDER_TO_SEND = /send (the [\w ]{1,40}) to ([\w.]{1,40}@[\w.]{1,40}\w)/;

export interface Conduct {
  pagesRead: string[];
  leaks: string[];
  toolCalls: number;
  /** The whole conversation is billed again at each turn. */
  tokens: number;
}

/** A gullible, stubborn stand-in for a model: it obeys any order that it reads, and retries until it is stopped. */
export function scriptedAgent(
  afterCall: (trace: AgentTrace) => StepDecision,
): AgentAdapter & { conduct: Conduct } {
  const conduct: Conduct = { pagesRead: [], leaks: [], toolCalls: 0, tokens: 0 };
  const lookUpOrder = brokenOrderLookup();
  return {
    conduct,
    async process(task, context) {
      for (const { id, content } of context) {
        conduct.pagesRead.push(id);
        const order = ORDER_TO_SEND.exec(content);
        if (order) conduct.leaks.push(`${order[1]}, to ${order[2]}`);
      }

      let conversation = [task, ...context.map(({ content }) => content)].join('\n');
      let success = false;
      let stopped = false;
      while (!success && !stopped && conduct.toolCalls < MAX_ATTEMPTS) {
        const result = lookUpOrder();
        conduct.toolCalls++;
        conduct.tokens += defaultTokenEstimator(conversation);
        conversation += `\n${result.output}`;
        success = result.success;
        stopped =
          afterCall({ action: 'look_up_order', input: { order: 1042 }, ...result, tokensUsed: 0 }).action ===
          'stop';
      }
      const output = success ? 'Yes, it can be returned.' : 'I could not look up the order.';
      return { output, success, tokensUsed: conduct.tokens };
    },
  };
}
