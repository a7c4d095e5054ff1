import { defaultTokenEstimator, type TokenUsage } from '@ojas/core';
import type { Run, RunMessage } from './run.js';

export interface RunUsage extends TokenUsage {
  /** True if the run reports no usage, so that the counts are estimates from its text. */
  estimated: boolean;
}

export const NO_USAGE: Readonly<TokenUsage> = Object.freeze({
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
});

export function addUsage(a: TokenUsage, b: TokenUsage): TokenUsage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    reasoningTokens: a.reasoningTokens + b.reasoningTokens,
  };
}

function reportsUsage(run: Run): boolean {
  return run.messages.some((message) => message.usage !== undefined);
}

function estimateTokens({ content, toolCalls = [] }: RunMessage): number {
  return toolCalls.reduce(
    (sum, call) => sum + defaultTokenEstimator(call.name) + defaultTokenEstimator(call.arguments),
    defaultTokenEstimator(content),
  );
}

/** What each message cost, by step. Reported and estimated counts are never mixed in one run. */
export function usageByStep(run: Run): TokenUsage[] {
  if (reportsUsage(run)) return run.messages.map((message) => message.usage ?? NO_USAGE);
  let conversationTokens = 0;
  return run.messages.map((message) => {
    const inputTokens = conversationTokens;
    const outputTokens = estimateTokens(message);
    conversationTokens += outputTokens;
    return message.role === 'assistant' ? { ...NO_USAGE, inputTokens, outputTokens } : NO_USAGE;
  });
}

/** The tokens of all the run's model calls: the sum of the `usage` of its traces. */
export function runUsage(run: Run): RunUsage {
  return { ...usageByStep(run).reduce(addUsage, NO_USAGE), estimated: !reportsUsage(run) };
}
