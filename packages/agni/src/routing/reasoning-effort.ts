import { numberIn, parseInput } from '@ojas/core';

export type ReasoningEffort = 'minimal' | 'light' | 'standard' | 'deep';

const share = numberIn(0, 1);

/** How much thought a task deserves, from its risk and its ambiguity, each 0 to 1. A rule of thumb. */
export function estimateReasoningEffort(risk: number, ambiguity: number): ReasoningEffort {
  parseInput('The risk', share, risk);
  parseInput('The ambiguity', share, ambiguity);
  // Either can sink a task, so they combine like independent chances: a clear task does not dilute a high
  // risk, as it would in a mean. Ambiguity counts for less, since a harmless wrong guess can be redone.
  const need = 1 - (1 - risk) * (1 - 0.6 * ambiguity);
  if (need >= 0.8) return 'deep';
  if (need >= 0.5) return 'standard';
  return need >= 0.2 ? 'light' : 'minimal';
}
