import {
  errorMessage,
  redactedExcerpt,
  type Redactor,
  type RepairActionType,
  type RepairProtocol,
  type Settled,
  settleWithin,
} from '@ojas/core';
import type { Journal, RepairOutcome } from './journal.js';
import type { RepairEffect, RepairExecutor, RepairVerifier } from './repair-executor.js';

const ERROR_CHARS = 300;

export interface AttemptContext {
  protocol: RepairProtocol;
  journal: Journal;
  verifier: RepairVerifier | undefined;
  timeoutMs: number;
}

export interface Attempt extends RepairOutcome {
  /** Whether the state is known well enough to try another action on top of it. */
  mayContinue: boolean;
}

/** Safe mode contains a fault and does not cure it, so it is neither checked, undone nor held back. */
const CONTAINMENT: RepairActionType = 'safe_mode_activation';

export function describeProblem(settled: Settled<unknown>, timeoutMs: number, redact: Redactor): string {
  if (settled.status === 'rejected')
    return redactedExcerpt(errorMessage(settled.reason), ERROR_CHARS, redact);
  return settled.status === 'timed_out' ? `no answer within ${timeoutMs} ms` : 'the failure is still there';
}

/** Copies what a plug-in returned, inside the guarded call, so that a throwing getter is its failure. */
function readEffect(returned: RepairEffect | void, redact: Redactor): RepairEffect {
  const { changed, note, rollback } = returned ?? {};
  return {
    changed,
    note: typeof note === 'string' ? redactedExcerpt(note, ERROR_CHARS, redact) : undefined,
    rollback: typeof rollback === 'function' ? (signal) => rollback.call(returned, signal) : undefined,
  };
}

async function undo(
  action: RepairActionType,
  { rollback }: RepairEffect,
  problem: string,
  { journal, timeoutMs }: AttemptContext,
): Promise<Attempt> {
  const opening = `${action} was not verified (${problem})`;
  if (!rollback)
    return { status: 'unverified', message: `${opening}, and cannot be undone.`, mayContinue: false };
  // The saved intent to apply already bars a repeat, so a sink that fails now must not leave a bad change in place.
  await journal.intend(action, 'rolling_back');
  const settled = await settleWithin(timeoutMs, rollback);
  if (settled.status === 'fulfilled') {
    journal.step(action, 'rolled_back');
    return { status: 'rolled-back', message: `${opening}, and was undone.`, mayContinue: true };
  }
  const rollbackProblem = describeProblem(settled, timeoutMs, journal.redact);
  journal.step(action, 'rollback_failed', rollbackProblem);
  return {
    status: 'failed',
    message: `${opening}, and undoing it failed (${rollbackProblem}).`,
    mayContinue: false,
  };
}

async function verify(
  action: RepairActionType,
  effect: RepairEffect,
  context: AttemptContext,
): Promise<Attempt> {
  const { protocol, journal, verifier, timeoutMs } = context;
  const isContainment = action === CONTAINMENT;
  if (isContainment || !verifier) {
    return { status: 'applied', message: `${action} was applied.`, mayContinue: isContainment };
  }
  const settled = await settleWithin<unknown>(timeoutMs, (signal) => verifier({ protocol, action, signal }));
  if (settled.status === 'fulfilled' && settled.value === true) {
    journal.step(action, 'verified');
    return { status: 'verified', message: `${action} was applied and verified.`, mayContinue: false };
  }
  const problem = describeProblem(settled, timeoutMs, journal.redact);
  journal.step(action, 'not_verified', problem);
  return undo(action, effect, problem, context);
}

/** One action's closed loop: save the intent, apply, verify, and roll back if that fails. */
export async function attempt(executor: RepairExecutor, context: AttemptContext): Promise<Attempt> {
  const { action } = executor;
  const { protocol, journal, timeoutMs } = context;
  const unsaved = await journal.intend(action, 'applying');
  if (unsaved !== undefined && action !== CONTAINMENT) {
    const note = `it could have been repeated unnoticed, because ${unsaved}`;
    journal.step(action, 'not_started', note);
    return { status: 'failed', message: `${action} was not started: ${note}.`, mayContinue: false };
  }

  const settled = await settleWithin(timeoutMs, async (signal) =>
    readEffect(await executor.apply({ protocol, action, signal }), journal.redact),
  );
  if (settled.status !== 'fulfilled') {
    const problem = describeProblem(settled, timeoutMs, journal.redact);
    journal.step(action, 'apply_failed', problem);
    return {
      status: 'failed',
      message: `${action} failed, perhaps part way (${problem}).`,
      mayContinue: false,
    };
  }

  const { changed, note } = settled.value;
  if (changed === false) {
    journal.step(action, 'no_effect', note);
    return {
      status: 'failed',
      message: `${action} did not help${note ? ` (${note})` : ''}.`,
      mayContinue: true,
    };
  }
  journal.step(action, 'applied', note);
  if (unsaved === undefined) return verify(action, settled.value, context);
  // A restart may forget that safe mode is on, so a person must hear of it.
  const message = `${action} was applied, but may not outlast a restart, and nothing else was tried: ${unsaved}.`;
  return { status: 'failed', message, mayContinue: false };
}
