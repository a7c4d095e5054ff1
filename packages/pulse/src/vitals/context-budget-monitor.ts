import type { KnownHealthEvent, Severity } from '@ojas/core';
import type { Alert } from '../alerts/alert.js';
import { KeyedReducer } from '../state/keyed-reducer.js';

const MARKS: readonly { threshold: number; severity: Severity; recommendedAction?: string }[] = [
  { threshold: 0.5, severity: 'info' },
  { threshold: 0.75, severity: 'low', recommendedAction: 'Plan to compact the context.' },
  { threshold: 0.9, severity: 'medium', recommendedAction: 'Compact the context now.' },
  {
    threshold: 0.95,
    severity: 'high',
    recommendedAction: 'Compact the context now, or hand off to a fresh run.',
  },
];
/** A latch opens only this far below its mark, as after a compaction, so that hovering raises one alert. */
const RELIEF = 0.1;
const PRESSING = 0.9;

/** The highest mark that each agent's context has reached. */
export class ContextBudgetMonitor extends KeyedReducer<number> {
  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'context_budget_reached' || event.eventType === 'context_budget_relieved') {
      this.states.set(event.agentId, event.details.threshold);
    }
  }

  /** The alert that a reading calls for, if it moves the latch. A leap over several marks names the highest. */
  alertFor(agentId: string, utilisation: number): Alert | undefined {
    const latched = this.states.get(agentId) ?? 0;
    const message = `The context is ${Math.round(100 * utilisation)}% full.`;
    const reached = MARKS.findLast(({ threshold }) => utilisation >= threshold);
    if (reached && reached.threshold > latched) {
      const { threshold, ...urgency } = reached;
      return {
        eventType: 'context_budget_reached',
        agentId,
        ...urgency,
        details: { threshold, utilisation, message },
      };
    }
    const held = MARKS.findLast(({ threshold }) => utilisation > threshold - RELIEF)?.threshold ?? 0;
    if (held >= latched) return undefined;
    return {
      eventType: 'context_budget_relieved',
      agentId,
      severity: 'info',
      details: { threshold: held, utilisation, message },
    };
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([agentId, threshold]) =>
      threshold >= PRESSING ? [`The context of "${agentId}" is nearly full. Compact it.`] : [],
    );
  }
}
