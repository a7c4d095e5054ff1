import type { TraceKind } from '../../agent/agent-trace.js';
import type { TraceCost } from './agni.js';
import type { TraceSignals } from './pulse.js';

export interface TraceRecordedDetails {
  traceId: string;
  action: string;
  kind: TraceKind;
  success: boolean;
  /** When the step happened, which in a replay is not when it was logged. */
  atMs: number;
  durationMs?: number;
  model?: string;
  runId?: string;
  step?: number;
  /** The first few hundred characters. */
  input: string;
  output: string;
  cost?: TraceCost;
  signals?: TraceSignals;
}

export interface EventsDroppedDetails {
  sink: string;
  reason: 'queue_full' | 'write_failed';
  /** All that this sink has missed so far. */
  dropped: number;
  error?: string;
}

export interface CoreEvents {
  trace_recorded: TraceRecordedDetails;
  events_dropped: EventsDroppedDetails;
}
