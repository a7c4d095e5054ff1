import type { LoopAction, LoopRule, Severity } from '@ojas/core';

/**
 * `nudge`: show the message to the model. `deny`: do that, and refuse the call if it comes again.
 * `stop`: end the run, with `rule` as the reason.
 */
export type LoopDecision = { action: 'continue' } | { action: LoopAction; rule: LoopRule; message: string };

export const CONTINUE: LoopDecision = Object.freeze({ action: 'continue' });

export const LOOP_SEVERITY: Record<LoopAction, Severity> = { nudge: 'low', deny: 'medium', stop: 'high' };

/** For whoever runs the agent. */
export const LOOP_REMEDY: Record<LoopAction, string> = {
  nudge: 'Show the message to the model.',
  deny: 'Refuse this call until the agent has tried something else.',
  stop: 'End the run, and fix the cause before trying again.',
};

/** For the model. It claims no deed, since only the host knows whether it acts or merely observes. */
export function adviceFor(rule: LoopRule, action: LoopAction): string {
  if (action === 'stop') return 'The run should end here.';
  if (action === 'deny')
    return 'That call should not be made again until something changes. Try another way, or report what blocks you.';
  if (rule === 'polling_budget')
    return 'Wait longer between checks, or report that the work is still under way.';
  if (rule === 'repeated_text') return 'Take a different step, or report what blocks you.';
  return 'Change the arguments, try another way, or report what blocks you.';
}
