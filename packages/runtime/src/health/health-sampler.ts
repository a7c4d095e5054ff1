import type { KnownHealthEvent, Reducer } from '@ojas/core';

interface SamplerState {
  /** When the oldest step that no sample covers was taken. */
  unsampledSinceMs: number | null;
}

/** Says when the health history is due a point. An idle session adds none. */
export class HealthSampler implements Reducer<SamplerState> {
  readonly name = 'runtime.sampler';
  readonly #intervalMs: number;
  #unsampledSinceMs: number | null = null;

  constructor(intervalMs = 60_000) {
    this.#intervalMs = intervalMs;
  }

  isDue(nowMs: number): boolean {
    return this.#unsampledSinceMs !== null && nowMs - this.#unsampledSinceMs >= this.#intervalMs;
  }

  apply({ eventType, timestamp }: KnownHealthEvent): void {
    if (eventType === 'health_recorded') this.#unsampledSinceMs = null;
    else if (eventType === 'trace_recorded' && timestamp) this.#unsampledSinceMs ??= Date.parse(timestamp);
  }

  snapshot(): SamplerState {
    return { unsampledSinceMs: this.#unsampledSinceMs };
  }

  restore(state: SamplerState): void {
    this.#unsampledSinceMs = state.unsampledSinceMs;
  }
}
