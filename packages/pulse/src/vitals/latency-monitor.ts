import type { KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { pushBounded } from '../state/windows.js';
import type { LatencySettings } from './vitals-policy.js';

export interface LatencyStats {
  samples: number;
  p50Ms: number;
  p95Ms: number;
  maxMs: number;
}

interface Timings {
  durationsMs: number[];
  /** How many of them are over the limit. */
  slow: number;
  breached: boolean;
}

/** By nearest rank, so that p95 is over a limit exactly when more than one sample in twenty is. */
function summarise(durationsMs: readonly number[]): LatencyStats {
  const sorted = Float64Array.from(durationsMs).sort();
  const percentile = (percent: number): number =>
    sorted[Math.ceil((percent * sorted.length) / 100) - 1] as number;
  return { samples: sorted.length, p50Ms: percentile(50), p95Ms: percentile(95), maxMs: percentile(100) };
}

/** The latest durations of each operation. A trace's action is its operation. */
export class LatencyMonitor extends KeyedReducer<Timings> {
  readonly #settings: LatencySettings;
  readonly #limitsMs: Map<string, number>;
  readonly #findings: Findings;

  constructor(settings: LatencySettings, capacity: number, findings: Findings) {
    super(capacity);
    this.#settings = settings;
    this.#limitsMs = new Map(Object.entries(settings.limitsMs));
    this.#findings = findings;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded' && event.eventType !== 'latency_recorded') return;
    const { details } = event;
    const { durationMs } = details;
    if (durationMs === undefined) return;
    const operation = 'action' in details ? details.action : details.operation;
    const limitMs = this.#limitOf(operation);
    const timings = this.states.touch(operation, () => ({ durationsMs: [], slow: 0, breached: false }));
    if (!this.#breaches(timings, durationMs, limitMs)) return;

    const stats = summarise(timings.durationsMs);
    const message = `"${operation}" is slow: its p95 is ${Math.round(stats.p95Ms)} ms, against a limit of ${limitMs} ms.`;
    this.#findings.raise(event, {
      eventType: 'latency_breach',
      severity: 'medium',
      details: { ...stats, operation, limitMs, message },
      recommendedAction: 'Check the service behind it, or give it a time-out and a fallback.',
    });
  }

  /** The limits may have changed since the checkpoint was taken. */
  override restore(entries: [string, Timings][]): void {
    for (const [operation, timings] of entries) {
      timings.durationsMs = timings.durationsMs.slice(-this.#settings.window);
      timings.slow = timings.durationsMs.filter((durationMs) => durationMs > this.#limitOf(operation)).length;
    }
    super.restore(entries);
  }

  statsOf(operation: string): LatencyStats | null {
    const timings = this.states.get(operation);
    return timings ? summarise(timings.durationsMs) : null;
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([operation, { breached }]) =>
      breached ? [`"${operation}" is over its latency limit. Check the service behind it.`] : [],
    );
  }

  #limitOf(operation: string): number {
    return this.#limitsMs.get(operation) ?? this.#settings.p95LimitMs;
  }

  /** Adds a sample, and returns whether it begins a breach. */
  #breaches(timings: Timings, durationMs: number, limitMs: number): boolean {
    const { window, minSamples } = this.#settings;
    const oldestMs = pushBounded(timings.durationsMs, durationMs, window) ?? 0;
    timings.slow += Number(durationMs > limitMs) - Number(oldestMs > limitMs);
    const samples = timings.durationsMs.length;
    if (timings.breached) {
      // It ends at half the share that begins it, so that hovering at the limit is one breach.
      timings.breached = 40 * timings.slow > samples;
      return false;
    }
    timings.breached = samples >= Math.min(minSamples, window) && 20 * timings.slow > samples;
    return timings.breached;
  }
}
