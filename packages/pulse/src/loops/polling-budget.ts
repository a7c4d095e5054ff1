import type { LoopSettings } from './loop-policy.js';
import type { Call, Loop, Wait } from './loop-state.js';

const NUDGE_AT_SHARE = 0.5;

/** Asking again is what polling is for, so a wait is judged by what it has cost and not by its repeats. */
export function judgeWait(call: Call, wait: Wait, budget: LoopSettings['polling']): Loop | undefined {
  const [share, spent] = (
    [
      [wait.calls / budget.maxCalls, `${wait.calls} of ${budget.maxCalls} calls`],
      [
        wait.elapsedMs / budget.maxWaitMs,
        `${Math.round(wait.elapsedMs / 1000)} of ${budget.maxWaitMs / 1000} seconds`,
      ],
      [wait.tokens / budget.maxTokens, `${Math.round(wait.tokens)} of ${budget.maxTokens} tokens`],
      [wait.costUsd / budget.maxCostUsd, `$${wait.costUsd.toFixed(4)} of $${budget.maxCostUsd}`],
    ] as [number, string][]
  ).reduce((most, each) => (each[0] > most[0] ? each : most));
  if (share < NUDGE_AT_SHARE) return undefined;
  return {
    rule: 'polling_budget',
    action: share >= 1 ? 'stop' : 'nudge',
    repeats: wait.calls,
    observation: `Waiting on "${call.tool}" has used ${spent} with no change.`,
    steps: [call],
  };
}
