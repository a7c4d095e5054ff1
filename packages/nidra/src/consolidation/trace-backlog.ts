import { type HealthEvent, type KnownHealthEvent, type Reducer, RingBuffer } from '@ojas/core';

/** Processed traces that stay in view, so that a failure can meet a fix that comes in the next cycle. */
const LOOK_BACK = 32;

export type LoggedTrace = Pick<HealthEvent<'trace_recorded'>, 'seq' | 'agentId' | 'details'>;

interface Progress {
  /** Rises with each consolidation and rollback. An analysis holds only for the one it was made in. */
  generation: number;
  throughSeq: number;
  seen: number;
  waiting: number;
  dropped: number;
  /** Rolling back to this `seq` undoes the last consolidation. */
  rollbackSeq: number | null;
}

interface Snapshot {
  progress: Progress;
  waiting: LoggedTrace[];
  lookBack: LoggedTrace[];
}

/** The newest traces that have not been consolidated. */
export class TraceBacklog implements Reducer<Snapshot> {
  readonly name = 'nidra.backlog';
  readonly #capacity: number;
  #waiting: RingBuffer<LoggedTrace>;
  #lookBack: LoggedTrace[] = [];
  #progress: Progress = { generation: 0, throughSeq: 0, seen: 0, waiting: 0, dropped: 0, rollbackSeq: null };

  constructor(capacity: number) {
    this.#capacity = capacity;
    this.#waiting = new RingBuffer(capacity);
  }

  get progress(): Readonly<Progress> {
    return this.#progress;
  }

  get lookBack(): readonly LoggedTrace[] {
    return this.#lookBack;
  }

  waiting(): LoggedTrace[] {
    return this.#waiting.toArray();
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'trace_recorded') {
      this.#progress.seen++;
      this.#enqueue(event);
    } else if (event.eventType === 'recovery_cycle_completed') {
      const { throughSeq, rollbackSeq } = event.details;
      const traces = this.waiting();
      this.#lookBack = [...this.#lookBack, ...traces.filter(({ seq }) => seq <= throughSeq)].slice(
        -LOOK_BACK,
      );
      this.#progress = {
        ...this.#progress,
        generation: this.#progress.generation + 1,
        throughSeq,
        rollbackSeq,
      };
      this.#refill(traces.filter(({ seq }) => seq > throughSeq));
    } else if (event.eventType === 'memories_rolled_back' || event.eventType === 'memory_forgotten') {
      // What was just taken out must not be learnt again from the same traces.
      this.#lookBack = [];
      if (event.eventType === 'memories_rolled_back') this.#progress.generation++;
    }
  }

  snapshot(): Snapshot {
    const slim = ({ seq, agentId, details }: LoggedTrace): LoggedTrace => ({ seq, agentId, details });
    return {
      progress: this.#progress,
      waiting: this.waiting().map(slim),
      lookBack: this.#lookBack.map(slim),
    };
  }

  restore({ progress, waiting, lookBack }: Snapshot): void {
    this.#progress = progress;
    this.#lookBack = lookBack;
    this.#refill(waiting);
  }

  #enqueue(trace: LoggedTrace): void {
    if (this.#waiting.push(trace)) this.#progress.dropped++;
    else this.#progress.waiting++;
  }

  #refill(traces: readonly LoggedTrace[]): void {
    this.#waiting = new RingBuffer(this.#capacity);
    this.#progress.waiting = 0;
    for (const trace of traces) this.#enqueue(trace);
  }
}
