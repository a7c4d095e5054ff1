import type { LoopAction, LoopRule } from '@ojas/core';
import type { Ladder } from './loop-policy.js';

/** One tool call or one text of the model, by its prints. */
export interface Step {
  seq: number;
  /** 0 for a text. */
  call: number;
  result: number;
}

export interface Call extends Step {
  tool: string;
  failed: boolean;
}

/** What has been spent since a poll first said to wait. */
export interface Wait {
  calls: number;
  elapsedMs: number;
  tokens: number;
  costUsd: number;
}

export interface Denial {
  rule: LoopRule;
  /** The trace that drew it. */
  seq: number;
  calls: number[];
  refusals: number;
  stopped: boolean;
}

/** All that the loop rules know of one agent in one run. */
export interface LoopState {
  calls: Call[];
  /** Since the last tool call or new message. */
  texts: Step[];
  /** The last event that brought something new. Repeats count from there. */
  progressSeq: number;
  lastSeq: number;
  lastAtMs: number;
  /** The sternest answer since the last progress. */
  answered?: { action: LoopAction; message: string };
  /** When the last failed call was made, and how long after the attempt that it repeated. */
  lastFailure?: { atMs: number; waitedMs: number };
  wait?: Wait;
  denial?: Denial;
}

/** A rule that fired. */
export interface Loop {
  rule: LoopRule;
  action: LoopAction;
  repeats: number;
  /** What was seen, as a sentence. */
  observation: string;
  /** The steps that make up the loop, ending in the current one. */
  steps: readonly Step[];
}

const STERNNESS: Record<LoopAction, number> = { nudge: 1, deny: 2, stop: 3 };

export function isSterner(loop: { action: LoopAction }, than: { action: LoopAction } | undefined): boolean {
  return than === undefined || STERNNESS[loop.action] > STERNNESS[than.action];
}

export function rungReached({ nudge, deny, stop }: Ladder, count: number): LoopAction | undefined {
  if (count >= (stop ?? Infinity)) return 'stop';
  if (count >= (deny ?? Infinity)) return 'deny';
  return count >= (nudge ?? Infinity) ? 'nudge' : undefined;
}

export function isRepeatOf(step: Step, other: Step | undefined): boolean {
  return step.call === other?.call && step.result === other.result;
}

export function markProgress(state: LoopState, seq: number): void {
  state.progressSeq = seq;
  state.answered = state.wait = state.denial = undefined;
}
