import { BoundedMap, type HealthEvent } from '@ojas/core';
import { CONTINUE, type LoopDecision } from '../loops/loop-decision.js';
import type { Alert } from './alert.js';

/** A subscriber may record more traces before the first is reviewed, so several can be waiting. */
const MAX_WAITING = 256;

type WithoutAgent<Each> = Each extends Alert ? Omit<Each, 'agentId'> : never;

/**
 * Reducers may not append, so they leave here what an event revealed, for the gate to publish. A replay
 * makes the same findings, and nobody collects them.
 */
export class Findings {
  readonly #decisions = new BoundedMap<number, LoopDecision>(MAX_WAITING);
  readonly #alerts = new BoundedMap<number, Alert[]>(MAX_WAITING);

  decide(seq: number, decision: LoopDecision): void {
    this.#decisions.set(seq, decision);
  }

  decisionOn(seq: number): LoopDecision {
    return this.#decisions.get(seq) ?? CONTINUE;
  }

  /** The event supplies the alert's agent, its run and step if it has them, and its last cause. */
  raise(event: HealthEvent, alert: WithoutAgent<Alert>): void {
    const { runId, step } = event.details as { runId?: string; step?: number };
    const details = { ...alert.details, runId, step };
    const causes = [...(alert.causes ?? []), event.seq];
    this.#alerts
      .touch(event.seq, () => [])
      .push({ ...alert, agentId: event.agentId, details, causes } as Alert);
  }

  /** Hands each alert out once. */
  takeAlerts(seq: number): Alert[] | undefined {
    const alerts = this.#alerts.get(seq);
    if (alerts) this.#alerts.delete(seq);
    return alerts;
  }
}
