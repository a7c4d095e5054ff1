import type { TraceCost, TraceRecordedDetails } from '@ojas/core';

const NO_TOTALS = {
  calls: 0,
  toolCalls: 0,
  tokens: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  estimatedTokens: 0,
  pricedTokens: 0,
  unpricedTokens: 0,
  knownCostUsd: 0,
  wastedCalls: 0,
  wastedToolCalls: 0,
  wastedTokens: 0,
  busyMs: 0,
  wastedMs: 0,
};

export type Totals = typeof NO_TOTALS;

/** What one run, one agent or the whole session has used. */
export interface Account {
  totals: Totals;
  startMs: number | null;
  latestMs: number | null;
  /** The limit that each alert was last raised for, so that a changed limit raises it afresh. */
  alerts: Record<string, number>;
}

export function openAccount(): Account {
  return { totals: { ...NO_TOTALS }, startMs: null, latestMs: null, alerts: {} };
}

export function charge(account: Account, trace: TraceRecordedDetails, cost: TraceCost): void {
  const { totals } = account;
  const durationMs = trace.durationMs ?? 0;
  if (trace.kind !== 'prompt') totals.calls++;
  if (trace.kind === 'tool') totals.toolCalls++;
  totals.tokens += cost.tokens;
  totals.inputTokens += cost.inputTokens ?? 0;
  totals.outputTokens += cost.outputTokens ?? 0;
  totals.cacheReadTokens += cost.cacheReadTokens ?? 0;
  totals.cacheWriteTokens += cost.cacheWriteTokens ?? 0;
  totals.reasoningTokens += cost.reasoningTokens ?? 0;
  totals.busyMs += durationMs;
  if (cost.estimated) totals.estimatedTokens += cost.tokens;
  if (cost.usd === undefined) totals.unpricedTokens += cost.tokens;
  else {
    totals.pricedTokens += cost.tokens;
    totals.knownCostUsd += cost.usd;
  }
  if (cost.wastedTokens !== undefined) {
    totals.wastedCalls++;
    if (trace.kind === 'tool') totals.wastedToolCalls++;
    totals.wastedTokens += cost.wastedTokens;
    totals.wastedMs += durationMs;
  }
  // The start is fixed and the end only rises, so a clock that runs backwards pauses the account.
  account.startMs ??= trace.atMs - durationMs;
  account.latestMs = Math.max(account.latestMs ?? trace.atMs, trace.atMs);
}

/** From the start of the first step to the latest step, or to `nowMs` if that is later. */
export function elapsedMs({ startMs, latestMs }: Account, nowMs?: number): number {
  if (startMs === null || latestMs === null) return 0;
  return (nowMs !== undefined && nowMs > latestMs ? nowMs : latestMs) - startMs;
}

/** The accounts of several agents in one run, as one. */
export function mergeAccounts(accounts: readonly Account[]): Account {
  const merged = openAccount();
  for (const { totals, startMs, latestMs } of accounts) {
    for (const key of Object.keys(NO_TOTALS) as (keyof Totals)[]) merged.totals[key] += totals[key];
    if (startMs !== null) merged.startMs = Math.min(merged.startMs ?? startMs, startMs);
    if (latestMs !== null) merged.latestMs = Math.max(merged.latestMs ?? latestMs, latestMs);
  }
  return merged;
}
