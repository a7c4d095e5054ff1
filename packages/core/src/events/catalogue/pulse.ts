/** Something that a trace's text shows. */
export type TraceCue = 'error' | 'empty' | 'pending' | 'gives_up' | 'repeats_itself';

/** What Pulse reads from a trace's full text, of which the event keeps only the start. */
export interface TraceSignals {
  /** Equal for equal tool calls, whatever their key order, spacing or request ids. */
  call?: number;
  /** Equal for equal outputs, whatever their timestamps or request ids. */
  result: number;
  /** The length of the output. */
  chars: number;
  cues?: readonly TraceCue[];
}

/** What every alert of Pulse carries. */
export interface AlertDetails {
  /** What happened, in plain English. */
  message: string;
  runId?: string;
  /** The transcript step of the trace that raised it. */
  step?: number;
}

export type LoopRule =
  | 'repeated_failure'
  | 'failing_tool'
  | 'no_progress'
  | 'ping_pong'
  | 'cycle'
  | 'repeated_text'
  | 'polling_budget';

export type LoopAction = 'nudge' | 'deny' | 'stop';

export interface LoopDetectedDetails extends AlertDetails {
  rule: LoopRule;
  action: LoopAction;
  /** Absent when the loop is in the model's text. */
  tool?: string;
  repeats: number;
}

export interface CallDeniedDetails extends AlertDetails {
  rule: LoopRule;
  tool: string;
}

export interface PulseEvents {
  loop_detected: LoopDetectedDetails;
  call_denied: CallDeniedDetails;
}
