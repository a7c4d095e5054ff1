import type { EventDraft, TraceRecordedDetails } from '../events/index.js';
import { excerpt } from '../text/index.js';
import type { ParsedTrace } from './agent-trace.js';

const EXCERPT_CHARS = 240;

/**
 * The one event that a trace becomes. Reducers see only the event, so whatever a module must read from
 * the full text it measures first, and passes here.
 */
export function traceEvent(
  trace: ParsedTrace,
  detectedBy: string,
  measured: Pick<TraceRecordedDetails, 'cost' | 'signals'> = {},
): EventDraft<'trace_recorded'> {
  return {
    eventType: 'trace_recorded',
    detectedBy,
    agentId: trace.agentId,
    details: {
      action: trace.action,
      atMs: trace.atMs,
      cost: measured.cost,
      durationMs: trace.durationMs,
      input: excerpt(trace.input, EXCERPT_CHARS),
      kind: trace.kind,
      model: trace.model,
      output: excerpt(trace.output, EXCERPT_CHARS),
      runId: trace.runId,
      signals: measured.signals,
      step: trace.step,
      success: trace.success,
      traceId: trace.id,
    },
  };
}
