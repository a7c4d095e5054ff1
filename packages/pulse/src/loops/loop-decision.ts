import type { LoopAction, LoopRule } from '@ojas/core';

/**
 * `nudge`: show the message to the model. `deny`: do that, and refuse the call if it comes again.
 * `stop`: end the run, with `rule` as the reason.
 */
export type LoopDecision = { action: 'continue' } | { action: LoopAction; rule: LoopRule; message: string };

export const CONTINUE: LoopDecision = Object.freeze({ action: 'continue' });
