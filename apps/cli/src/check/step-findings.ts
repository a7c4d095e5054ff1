import { compareSeverity, excerpt, type HealthEvent, isEventOf, type Verdict } from '@ojas/core';
import type { RunTrace } from '@ojas/traces';
import type { RunFinding } from './run-report.js';

const MAX_ERROR_CHARS = 160;

export type StepFinding = Omit<RunFinding, 'step' | 'agent'>;

/** For a tool result that is not clean: its strongest detection, and, as no detection, any part left unchecked. */
export function verdictFindings({ action, findings }: Verdict, tool: string): StepFinding[] {
  if (action === 'allow') return [];
  const opening = `The result of "${tool}" would be ${action === 'block' ? 'withheld' : 'flagged'}.`;
  const all = findings
    .toSorted((a, b) => compareSeverity(b.severity, a.severity))
    .map(({ rule, severity, threatType, message }): StepFinding => {
      const found = { rule, severity, category: 'injection' as const, message: `${opening} ${message}` };
      // Unchecked is never clean: padding a result past the limit must not earn the exit code 0.
      return threatType === 'unchecked' ? { ...found, severity: 'high', category: 'unchecked' } : found;
    });
  return ['injection', 'unchecked'].flatMap(
    (category) => all.find((found) => found.category === category) ?? [],
  );
}

/** Quotes the log's copy of the output, from which secrets are already gone. */
export function errorFinding(event: HealthEvent, trace: RunTrace): StepFinding | undefined {
  if (!isEventOf(event, 'trace_recorded') || trace.success) return undefined;
  const cause = excerpt(event.details.output.replace(/\s+/g, ' ').trim(), MAX_ERROR_CHARS);
  const subject = trace.kind === 'tool' ? `"${trace.action}"` : 'The model call';
  return {
    rule: trace.kind === 'tool' ? 'tool_error' : 'model_error',
    severity: 'low',
    category: 'error',
    message: `${subject} failed${cause ? `: ${cause}` : '.'}`,
  };
}

function categoryOf({ eventType, detectedBy }: HealthEvent): StepFinding['category'] {
  if (eventType === 'loop_detected') return 'loop';
  return detectedBy === 'agni' ? 'budget' : 'other';
}

/** Any alert that explains itself, so that a module's new alerts appear here without a change. */
export function alertFinding(event: HealthEvent): StepFinding | undefined {
  const { rule = event.eventType, message } = event.details as { rule?: string; message?: string };
  if (event.severity === 'info' || message === undefined) return undefined;
  return { rule, severity: event.severity, category: categoryOf(event), message };
}
