import {
  EventLog,
  type EventSink,
  type Failure,
  type RepairActionType,
  type RepairProtocol,
} from '@ojas/core';
import { type Mock, vi } from 'vitest';
import { Chikitsa, type ChikitsaOptions } from './chikitsa.js';
import type { ChikitsaPolicy } from './policy.js';

export function failure(type: string, fields: Partial<Failure> = {}): Failure {
  return { type, message: 'Something went wrong.', severity: 'medium', ...fields };
}

/** Its protocol is context_reset, instruction_regrounding, retrieval_refresh. */
export const OVERLOAD = failure('context_overload_detected');

export function setUp(
  policy: ChikitsaPolicy = {},
  options: ChikitsaOptions & { sinks?: EventSink[]; flushTimeoutMs?: number } = {},
) {
  const log = new EventLog({ flushTimeoutMs: options.flushTimeoutMs ?? 50 }, { sinks: options.sinks });
  const chikitsa = new Chikitsa(policy, { log, ...options });
  const diagnose = (...failures: Failure[]) => chikitsa.diagnose(failures)[0] as RepairProtocol;
  const escalations = () => log.getEvents({ eventType: 'human_escalation_required' });
  return { log, chikitsa, diagnose, escalations };
}

export function spyExecutor(action: RepairActionType): {
  action: RepairActionType;
  apply: Mock;
  rollback: Mock;
} {
  const rollback = vi.fn();
  return { action, rollback, apply: vi.fn(() => ({ rollback })) };
}

export const actionsOf = (protocol: RepairProtocol) => protocol.actions.map(({ type }) => type);
export const never = () => new Promise<never>(() => undefined);
export const throwing = () => {
  throw new Error('boom');
};
