import type { BudgetDecision } from '@ojas/agni';
import type { LoopDecision } from '@ojas/pulse';

/** What the host should do after a step. All but `continue` carry a typed `rule` and a `message` for the model. */
export type StepDecision = LoopDecision | BudgetDecision;

const URGENCY: Record<StepDecision['action'], number> = { continue: 0, warn: 1, nudge: 2, deny: 3, stop: 4 };

export function mostUrgent(first: StepDecision, second: StepDecision): StepDecision {
  return URGENCY[second.action] > URGENCY[first.action] ? second : first;
}
