import {
  BoundedMap,
  type Failure,
  type HealthEvent,
  isAtLeast,
  type KnownHealthEvent,
  type Reducer,
} from '@ojas/core';

const MAX_OPEN = 32;
/** A failure that has not come back in this many traces is taken as over. */
const OPEN_FOR_TRACES = 50;
/** Their events are about repairs, staged faults or the log, not about the agent's real work. */
const NOT_FAILURES = new Set(['chikitsa', 'vyayam', 'core']);

interface OpenFailure {
  failure: Failure;
  atTrace: number;
  protocolId?: string;
}

interface Snapshot {
  traces: number;
  open: [string, OpenFailure][];
}

function messageOf(event: HealthEvent): string {
  const { message, reasons } = event.details as { message?: string; reasons?: string[] };
  return message ?? reasons?.[0] ?? event.recommendedAction ?? event.eventType;
}

/** The latest failure of each kind that nothing has mended yet: what a health check offers repairs for. */
export class OpenFailures implements Reducer<Snapshot> {
  readonly name = 'runtime.failures';
  #open = new BoundedMap<string, OpenFailure>(MAX_OPEN);
  #traces = 0;

  list(): Failure[] {
    return [...this.#open.values()]
      .filter(({ atTrace }) => this.#traces - atTrace < OPEN_FOR_TRACES)
      .map(({ failure }) => failure);
  }

  apply(event: KnownHealthEvent): void {
    const { seq, severity } = event;
    switch (event.eventType) {
      case 'trace_recorded':
        this.#applyTrace(event);
        break;
      case 'repair_protocol_created':
        for (const open of this.#open.values()) {
          if (event.details.failures.some((failure) => failure.seq === open.failure.seq)) {
            open.protocolId = event.details.id;
          }
        }
        break;
      case 'repair_finished':
        if (event.details.status === 'verified' || event.details.status === 'applied') {
          this.#close(event.details.protocolId);
        }
        break;
      default:
        if (isAtLeast(severity, 'medium') && !NOT_FAILURES.has(event.detectedBy)) {
          this.#add(event.eventType, { type: event.eventType, message: messageOf(event), severity, seq });
        }
    }
  }

  snapshot(): Snapshot {
    return { traces: this.#traces, open: [...this.#open] };
  }

  restore({ traces, open }: Snapshot): void {
    this.#traces = traces;
    this.#open = new BoundedMap(MAX_OPEN, open);
  }

  #applyTrace({ seq, details: { action, success, output } }: HealthEvent<'trace_recorded'>): void {
    this.#traces++;
    if (!success)
      this.#add(`call ${action}`, {
        type: 'tool_error',
        message: `${action}: ${output}`,
        severity: 'low',
        seq,
      });
    else if (this.#open.size > 0) this.#open.delete(`call ${action}`);
  }

  #add(key: string, failure: Failure): void {
    this.#open.set(key, { failure, atTrace: this.#traces });
  }

  #close(protocolId: string): void {
    for (const [key, open] of this.#open) if (open.protocolId === protocolId) this.#open.delete(key);
  }
}
