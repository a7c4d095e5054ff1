import { compareSeverity, excerpt, type HealthEvent, isEventOf, type Verdict } from '@ojas/core';
import type { RunTrace } from '@ojas/traces';
import type { RunFinding } from './run-report.js';

const MAX_ERROR_CHARS = 160;

export type StepFinding = Omit<RunFinding, 'step' | 'agent'>;

/** One finding for each tool result that is not clean: the strongest. */
export function injectionFinding({ action, findings }: Verdict, tool: string): StepFinding | undefined {
  const [strongest] = findings.toSorted((a, b) => compareSeverity(b.severity, a.severity));
  if (action === 'allow' || !strongest) return undefined;
  const { rule, severity, message } = strongest;
  const outcome = action === 'block' ? 'would be withheld' : 'would be flagged';
  return { rule, severity, category: 'injection', message: `The result of "${tool}" ${outcome}. ${message}` };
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
