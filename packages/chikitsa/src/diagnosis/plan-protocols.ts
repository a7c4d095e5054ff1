import { createHash } from 'node:crypto';
import {
  compareSeverity,
  type Failure,
  type FailureCause,
  isAtLeast,
  redactedExcerpt,
  type Redactor,
  type RepairAction,
  type RepairActionType,
  type RepairProtocol,
  type Severity,
} from '@ojas/core';
import type { CauseRecord } from '../repair/repair-history.js';
import { findCause, isPermanent } from './find-cause.js';
import { ACTION_DESCRIPTIONS, PLAYBOOKS } from './playbooks.js';

const KEPT_FAILURES = 10;
const MESSAGE_CHARS = 400;
/** The playbook's order counts for this many trials, so that one lucky success does not fix the ranking. */
const PRIOR_TRIALS = 3;

export interface PlanningContext {
  agentId: string;
  headSeq: number;
  criticalRequiresHuman: boolean;
  recordOf: (cause: FailureCause) => CauseRecord;
  redact: Redactor;
}

function rankedCures(cures: readonly RepairAction[]): RepairAction[] {
  return cures
    .map((cure, position) => {
      const prior = 0.6 - 0.1 * position;
      return {
        cure,
        chance: (cure.worked + prior * PRIOR_TRIALS) / (cure.worked + cure.failed + PRIOR_TRIALS),
      };
    })
    .sort((a, b) => b.chance - a.chance)
    .map(({ cure }) => cure);
}

function usefulCures(cause: FailureCause, failures: readonly Failure[]): readonly RepairActionType[] {
  // Nothing that the agent does can give back a budget that is spent.
  if (failures.some(({ type }) => type === 'budget_exceeded')) return [];
  const { cures } = PLAYBOOKS[cause];
  return failures.every(isPermanent) ? cures.filter((cure) => cure !== 'tool_retry') : cures;
}

function planActions(
  cause: FailureCause,
  severity: Severity,
  failures: readonly Failure[],
  context: PlanningContext,
): RepairAction[] {
  const { outcomes } = context.recordOf(cause);
  const action = (type: RepairActionType): RepairAction => ({
    type,
    description: ACTION_DESCRIPTIONS[type],
    ...(outcomes[type] ?? { worked: 0, failed: 0 }),
  });
  const cures = rankedCures(usefulCures(cause, failures).map(action));
  const contain = PLAYBOOKS[cause].needsContainment && isAtLeast(severity, 'high');
  const escalate = cures.length === 0 || (severity === 'critical' && context.criticalRequiresHuman);
  return [
    ...(contain ? [action('safe_mode_activation')] : []),
    ...cures,
    ...(escalate ? [action('human_escalation')] : []),
  ];
}

/**
 * Failures that name their events are one incident for ever. Others cannot be told from a later incident
 * with the same words, so they are one incident until a repair of that cause has run its course.
 */
function identify(
  cause: FailureCause,
  failures: readonly Failure[],
  context: PlanningContext,
): Pick<RepairProtocol, 'id' | 'afterSeq'> {
  const allLogged = failures.every(({ seq }) => seq !== undefined);
  const episode = allLogged ? null : context.recordOf(cause).completed;
  const hash = createHash('sha256').update(JSON.stringify([context.agentId, cause, episode]));
  const lines = failures.map(({ type, message, seq }) => JSON.stringify([type, seq ?? message]));
  for (const line of [...new Set(lines)].sort()) hash.update(line);
  const newest = failures.reduce((latest, { seq = 0 }) => Math.max(latest, seq), 0);
  return {
    id: `repair-${hash.digest('hex').slice(0, 16)}`,
    afterSeq: allLogged ? Math.min(newest, context.headSeq) : context.headSeq,
  };
}

function planProtocol(
  cause: FailureCause,
  failures: readonly Failure[],
  context: PlanningContext,
): RepairProtocol {
  const severity = failures[0]?.severity ?? 'info';
  const { explanation, stressScenarios } = PLAYBOOKS[cause];
  return {
    ...identify(cause, failures, context),
    agentId: context.agentId,
    cause,
    severity,
    summary: `${failures.length} ${failures.length === 1 ? 'failure' : 'failures'}. Likely cause: ${explanation}.`,
    failures: failures.slice(0, KEPT_FAILURES).map((failure) => ({
      ...failure,
      message: redactedExcerpt(failure.message, MESSAGE_CHARS, context.redact),
    })),
    failureCount: failures.length,
    actions: planActions(cause, severity, failures, context),
    stressScenarios: [...stressScenarios],
  };
}

/** One protocol for each cause, the gravest first. */
export function planProtocols(failures: readonly Failure[], context: PlanningContext): RepairProtocol[] {
  const byCause = new Map<FailureCause, Failure[]>();
  for (const failure of failures.toSorted((a, b) => compareSeverity(b.severity, a.severity))) {
    const cause = findCause(failure);
    const group = byCause.get(cause) ?? [];
    group.push(failure);
    byCause.set(cause, group);
  }
  return [...byCause].map(([cause, group]) => planProtocol(cause, group, context));
}
