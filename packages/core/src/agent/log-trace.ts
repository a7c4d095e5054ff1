import type { EventLog, HealthEvent, TraceRecordedDetails } from '../events/index.js';
import type { Redactor } from '../json/index.js';
import { redactedExcerpt } from '../text/index.js';
import type { ParsedTrace } from './agent-trace.js';

const EXCERPT_CHARS = 240;

/** The log redacts a text that is whole, but could not recognise a secret that was cut here. */
function startOf(text: string, redact: Redactor): string {
  return text.length > EXCERPT_CHARS ? redactedExcerpt(text, EXCERPT_CHARS, redact) : text;
}

/**
 * Logs the one event that a trace becomes. Reducers see only the event, so whatever a module must read from
 * the full text it measures first, and passes here.
 */
export function logTrace(
  log: EventLog,
  trace: ParsedTrace,
  detectedBy: string,
  measured: Pick<TraceRecordedDetails, 'cost' | 'signals'> = {},
): HealthEvent<'trace_recorded'> {
  return log.append({
    eventType: 'trace_recorded',
    detectedBy,
    agentId: trace.agentId,
    details: {
      action: trace.action,
      atMs: trace.atMs,
      cost: measured.cost,
      durationMs: trace.durationMs,
      input: startOf(trace.input, log.redact),
      kind: trace.kind,
      model: trace.model,
      output: startOf(trace.output, log.redact),
      runId: trace.runId,
      signals: measured.signals,
      step: trace.step,
      success: trace.success,
      traceId: trace.id,
    },
  });
}
