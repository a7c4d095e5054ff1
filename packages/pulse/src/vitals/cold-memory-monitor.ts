import type { KnownHealthEvent } from '@ojas/core';
import type { Alert } from '../alerts/alert.js';
import { KeyedReducer } from '../state/keyed-reducer.js';

/** How many of each agent's memories were last reported as cold. */
export class ColdMemoryMonitor extends KeyedReducer<number> {
  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'cold_memories_detected') this.states.set(event.agentId, event.details.cold);
  }

  /** A count that has not changed is not news. */
  alertFor(agentId: string, cold: number, total: number): Alert | undefined {
    if (cold === (this.states.get(agentId) ?? 0)) return undefined;
    return {
      eventType: 'cold_memories_detected',
      agentId,
      severity: 2 * cold > total ? 'low' : 'info',
      details: { cold, total, message: `${cold} of ${total} memories have gone cold.` },
      recommendedAction: cold > 0 ? 'Archive or forget those that are no longer needed.' : undefined,
    };
  }
}
