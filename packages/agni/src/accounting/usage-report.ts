import type { TokenUsage } from '@ojas/core';
import { type Account, elapsedMs } from './account.js';

/** `inputTokens` and `outputTokens` cover only the traces that reported them, so `tokens` may be larger. */
export interface UsageReport extends TokenUsage {
  /** Tool calls and model turns, failed ones included. */
  calls: number;
  tokens: number;
  /** The part of `tokens` that comes from traces whose counts had to be estimated. */
  estimatedTokens: number;
  /** `null` unless there are tokens and all of them have a price. */
  costUsd: number | null;
  /** The cost of the tokens that do have a price: a lower bound. */
  knownCostUsd: number;
  unpricedTokens: number;
  /** Calls that failed, or that repeated a recent call and got the same result. */
  wastedCalls: number;
  wastedTokens: number;
  elapsedMs: number;
  busyMs: number;
}

export function usageReport(account: Account): UsageReport {
  const { totals } = account;
  return {
    calls: totals.calls,
    tokens: totals.tokens,
    inputTokens: totals.inputTokens,
    outputTokens: totals.outputTokens,
    cacheReadTokens: totals.cacheReadTokens,
    cacheWriteTokens: totals.cacheWriteTokens,
    reasoningTokens: totals.reasoningTokens,
    estimatedTokens: totals.estimatedTokens,
    costUsd: totals.pricedTokens > 0 && totals.unpricedTokens === 0 ? totals.knownCostUsd : null,
    knownCostUsd: totals.knownCostUsd,
    unpricedTokens: totals.unpricedTokens,
    wastedCalls: totals.wastedCalls,
    wastedTokens: totals.wastedTokens,
    elapsedMs: elapsedMs(account),
    busyMs: totals.busyMs,
  };
}
