export interface TraceSignals {}

export interface PulseEvents {}
