import { clamp, type ModuleHealth, ratio, scoreOf } from '@ojas/core';
import type { Totals } from './accounting/account.js';
import type { Thinking } from './accounting/ledger.js';

export interface AgniDimensions {
  /** The share of tokens not spent on wasted calls. */
  tokenEfficiency: number | null;
  /** The share of tool calls that neither failed nor repeated an earlier call and result. */
  toolEconomy: number | null;
  /** The share of model output from turns that succeeded and were not followed by a wasted call. */
  reasoningEfficiency: number | null;
  /** The share of measured time not spent on wasted calls. */
  latencyEfficiency: number | null;
  /** The largest share used of any budget over the latest run. Here 1 is bad. */
  costPressure: number | null;
}

const ADVISE_BELOW = 0.8;

function usefulShare(wasted: number, whole: number): number | null {
  const share = ratio(wasted, whole);
  return share === null ? null : clamp(1 - share);
}

function recommend(totals: Totals, dimensions: AgniDimensions, warnAt: number): string[] {
  const { tokenEfficiency, toolEconomy, latencyEfficiency, costPressure } = dimensions;
  const advice: string[] = [];
  if (Math.min(tokenEfficiency ?? 1, toolEconomy ?? 1, latencyEfficiency ?? 1) < ADVISE_BELOW) {
    advice.push(
      `${totals.wastedCalls} of ${totals.calls} calls failed or repeated an earlier one. Fix the failing calls, and reuse results.`,
    );
  }
  if (costPressure !== null && costPressure >= warnAt) {
    advice.push(`A budget is ${Math.floor(100 * costPressure)}% used. Finish the run, or raise the budget.`);
  }
  if (totals.pricedTokens > 0 && totals.unpricedTokens > 0) {
    advice.push('Some tokens have no price, so the cost is unknown. Add their model to "prices".');
  }
  return advice;
}

export function assessCost(
  totals: Totals,
  thinking: Thinking,
  costPressure: number | null,
  warnAt: number,
): ModuleHealth<AgniDimensions> {
  const efficiency = {
    tokenEfficiency: usefulShare(totals.wastedTokens, totals.tokens),
    toolEconomy: usefulShare(totals.wastedToolCalls, totals.toolCalls),
    reasoningEfficiency: usefulShare(thinking.wastedTokens, thinking.tokens),
    latencyEfficiency: usefulShare(totals.wastedMs, totals.busyMs),
  };
  // A budget is there to be used, so pressure costs nothing until the warning line.
  const headroom =
    costPressure === null ? null : clamp((1 - costPressure) / Math.max(1 - warnAt, Number.EPSILON));
  const dimensions = { ...efficiency, costPressure };
  return {
    score: scoreOf([...Object.values(efficiency), headroom]),
    dimensions,
    recommendations: recommend(totals, dimensions, warnAt),
  };
}
