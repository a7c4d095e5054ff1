import { errorMessage } from '../errors/index.js';
import type { EventsDroppedDetails } from './catalogue/index.js';
import type { HealthEvent } from './health-event.js';

/** Somewhere that events go. It gets them in order, one batch at a time, and may fail in any way. */
export interface EventSink {
  name?: string;
  write(events: readonly HealthEvent[]): void | Promise<void>;
  close?(): void | Promise<void>;
}

export interface SinkStats {
  name: string;
  written: number;
  /** Queued, or handed to a write that has not settled. */
  pending: number;
  dropped: number;
  lastError?: string;
}

/** A burst is handed over at this size without waiting for its end, so a synchronous sink never drops. */
const BURST_BATCH = 512;

/** Stands between the log and one sink: bounded, ordered, and unable to throw into the host. */
export class SinkQueue {
  readonly #sink: EventSink;
  readonly #name: string;
  readonly #capacity: number;
  readonly #onLoss: (loss: EventsDroppedDetails) => void;
  #queue: HealthEvent[] = [];
  #inFlight = 0;
  #scheduled = false;
  #written = 0;
  #dropped = 0;
  #reported = 0;
  #lastError: string | undefined;
  #idle: { promise: Promise<void>; resolve: () => void } | undefined;

  constructor(sink: EventSink, name: string, capacity: number, onLoss: (loss: EventsDroppedDetails) => void) {
    this.#sink = sink;
    this.#name = name;
    this.#capacity = capacity;
    this.#onLoss = onLoss;
  }

  get stats(): SinkStats {
    return {
      name: this.#name,
      written: this.#written,
      pending: this.#queue.length + this.#inFlight,
      dropped: this.#dropped,
      lastError: this.#lastError,
    };
  }

  push(event: HealthEvent): void {
    if (this.#queue.length >= this.#capacity) {
      this.#lose(1, 'queue_full');
      return;
    }
    this.#queue.push(event);
    if (this.#queue.length >= Math.min(BURST_BATCH, this.#capacity)) this.#writeQueued();
    else this.#schedule();
  }

  /** Resolves once nothing is pending, which for a stalled sink is never. */
  drained(): Promise<void> {
    if (this.stats.pending === 0) return Promise.resolve();
    if (!this.#idle) {
      let resolve = (): void => undefined;
      const promise = new Promise<void>((settle) => {
        resolve = settle;
      });
      this.#idle = { promise, resolve };
    }
    return this.#idle.promise;
  }

  async close(): Promise<void> {
    try {
      await this.#sink.close?.();
    } catch (error) {
      this.#lastError = errorMessage(error);
    }
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.#writeQueued();
    });
  }

  #writeQueued(): void {
    if (this.#inFlight > 0 || this.#queue.length === 0) return;
    const batch = this.#queue;
    this.#queue = [];
    this.#inFlight = batch.length;
    try {
      const outcome = this.#sink.write(batch);
      if (outcome === undefined) this.#settle();
      else {
        Promise.resolve(outcome).then(
          () => this.#settle(),
          (error: unknown) => this.#settle(errorMessage(error)),
        );
      }
    } catch (error) {
      this.#settle(errorMessage(error));
    }
  }

  #settle(error?: string): void {
    const count = this.#inFlight;
    this.#inFlight = 0;
    if (error === undefined) this.#written += count;
    else {
      this.#lastError = error;
      this.#lose(count, 'write_failed');
    }
    if (this.#queue.length > 0) this.#schedule();
    else {
      this.#idle?.resolve();
      this.#idle = undefined;
    }
  }

  #lose(count: number, reason: EventsDroppedDetails['reason']): void {
    this.#dropped += count;
    // The report is an event, which this sink may lose too. Waiting for the loss to double ends that loop.
    if (this.#dropped <= 2 * this.#reported) return;
    this.#reported = this.#dropped;
    this.#onLoss({ sink: this.#name, reason, dropped: this.#dropped, error: this.#lastError });
  }
}
