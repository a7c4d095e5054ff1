import type { Clock, KnownHealthEvent } from '@ojas/core';
import type { Alert } from '../alerts/alert.js';
import { KeyedReducer } from '../state/keyed-reducer.js';

export interface StuckAgent {
  agentId: string;
  silentMs: number;
}

interface SignOfLife {
  atMs: number;
  seq: number;
  reported: boolean;
}

function stuckAlert(agentId: string, silentMs: number, lastSeq: number): Alert {
  const message = `"${agentId}" has shown no sign of life for ${Math.round(silentMs / 1000)} seconds.`;
  return {
    eventType: 'agent_stuck',
    agentId,
    severity: 'high',
    details: { silentMs, message },
    recommendedAction: 'Cancel its current step, or restart it.',
    causes: [lastSeq],
  };
}

/** Watches the agents that have sent a heartbeat. Any other may simply have finished. */
export class LivenessMonitor extends KeyedReducer<SignOfLife> {
  readonly #stuckAfterMs: number;
  /** No unreported agent was last seen before this, which spares most ticks a scan. */
  #earliestMs = Infinity;

  constructor(stuckAfterMs: number, capacity: number) {
    super(capacity);
    this.#stuckAfterMs = stuckAfterMs;
  }

  apply(event: KnownHealthEvent): void {
    const { agentId, seq } = event;
    if (event.eventType === 'heartbeat') {
      if (event.details.idle) this.states.delete(agentId);
      else this.#see(agentId, event.details.atMs, seq);
      return;
    }
    const last = this.states.get(agentId);
    if (!last) return;
    if (event.eventType === 'agent_stuck') last.reported = true;
    if (event.eventType !== 'trace_recorded') return;
    // The sign of life is that the trace arrived. Its own stamp may say when it began, or come from another clock.
    const atMs = event.timestamp ? Date.parse(event.timestamp) : event.details.atMs;
    if (atMs > last.atMs) this.#see(agentId, atMs, seq);
  }

  override restore(entries: [string, SignOfLife][]): void {
    super.restore(entries);
    this.#earliestMs = -Infinity;
  }

  stuckAt(nowMs: number): StuckAgent[] {
    return [...this.states]
      .map(([agentId, { atMs }]) => ({ agentId, silentMs: nowMs - atMs }))
      .filter(({ silentMs }) => silentMs >= this.#stuckAfterMs);
  }

  /** An alert for each stuck agent that has had none. The caller must publish them all. */
  dueAlerts(clock: Clock): Alert[] {
    if (this.#earliestMs === Infinity) return [];
    const nowMs = clock();
    if (!(nowMs - this.#earliestMs >= this.#stuckAfterMs)) return [];
    const alerts: Alert[] = [];
    this.#earliestMs = Infinity;
    for (const [agentId, { atMs, seq, reported }] of this.states) {
      if (reported) continue;
      if (nowMs - atMs >= this.#stuckAfterMs) alerts.push(stuckAlert(agentId, nowMs - atMs, seq));
      else this.#earliestMs = Math.min(this.#earliestMs, atMs);
    }
    return alerts;
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([agentId, { reported }]) =>
      reported ? [`"${agentId}" is stuck. Cancel its current step, or restart it.`] : [],
    );
  }

  #see(agentId: string, atMs: number, seq: number): void {
    this.states.set(agentId, { atMs, seq, reported: false });
    this.#earliestMs = Math.min(this.#earliestMs, atMs);
  }
}
