import type { BudgetMetric, BudgetRule, BudgetScope } from '@ojas/core';
import { type Account, elapsedMs } from '../accounting/account.js';
import type { AgniSettings } from '../policy.js';

/** One number from the `budgets` setting. */
export interface Limit {
  scope: BudgetScope;
  metric: BudgetMetric;
  rule: BudgetRule;
  limit: number;
}

const SCOPES = ['run', 'agent', 'session'] as const;

const amount = (value: number, digits: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: digits });
const seconds = (ms: number): string => `${amount(ms / 1000, 3)} s`;

const METRICS = {
  tokens: { rule: 'token_budget', noun: 'token', show: (tokens: number) => amount(tokens, 0) },
  costUsd: { rule: 'cost_budget', noun: 'money', show: (usd: number) => `$${amount(usd, 6)}` },
  elapsedMs: { rule: 'time_budget', noun: 'time', show: seconds },
  busyMs: { rule: 'busy_time_budget', noun: 'working time', show: seconds },
} as const;

export function limitsOf(budgets: AgniSettings['budgets']): Limit[] {
  return SCOPES.flatMap((scope) =>
    (Object.keys(METRICS) as BudgetMetric[]).flatMap((metric): Limit[] => {
      const limit = budgets[scope]?.[metric];
      return limit === undefined ? [] : [{ scope, metric, limit, rule: `${scope}_${METRICS[metric].rule}` }];
    }),
  );
}

export function usedOf(account: Account, metric: BudgetMetric, nowMs?: number): number {
  if (metric === 'elapsedMs') return elapsedMs(account, nowMs);
  // Ten calls of $0.10 sum to just under $1 in floating point, which would let an eleventh through.
  if (metric === 'costUsd') return roundUsd(account.totals.knownCostUsd);
  return account.totals[metric];
}

export function roundUsd(usd: number): number {
  return Math.round(usd * 1e9) / 1e9;
}

export function describeUse({ scope, metric, limit }: Limit, used: number, requested?: number): string {
  const { noun, show } = METRICS[metric];
  const budget = `The ${scope}'s ${noun} budget`;
  const figures = `${show(used)} of ${show(limit)} used`;
  if (requested !== undefined) return `${budget} has no room for ${show(requested)} more: ${figures}.`;
  return `${budget} is ${used >= limit ? 'spent' : 'running out'}: ${figures}.`;
}

export function describeUnknownCost({ scope }: Limit, unpricedTokens: number): string {
  const tokens = amount(unpricedTokens, 0);
  return `The ${scope}'s money budget cannot be held: ${tokens} tokens have no price. Add their model to "prices", or set "defaultModel".`;
}
