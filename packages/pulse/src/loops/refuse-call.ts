import type { AlertPublisher } from '../alerts/alert-publisher.js';
import type { PlannedCall } from '../inputs.js';
import { adviceFor, LOOP_REMEDY, LOOP_SEVERITY, type LoopDecision } from './loop-decision.js';
import type { Denial } from './loop-state.js';

/** A refused call leaves no trace, so the ladder is climbed here: an agent that asks twice is stopped. */
export function refuseCall(
  { action: tool, agentId, runId }: PlannedCall & { agentId: string },
  { rule, seq, refusals, stopped }: Denial,
  publisher: AlertPublisher,
): LoopDecision {
  const action = stopped || refusals > 0 ? 'stop' : 'deny';
  const message = `This "${tool}" call repeats one that has led nowhere. ${adviceFor(rule, action)}`;
  const alert = { agentId, recommendedAction: LOOP_REMEDY[action], causes: [seq] };
  const details = { rule, tool, runId, message };
  publisher.publish({ ...alert, eventType: 'call_denied', severity: LOOP_SEVERITY.deny, details });
  if (!stopped && refusals === 1) {
    publisher.publish({
      ...alert,
      eventType: 'loop_detected',
      severity: LOOP_SEVERITY.stop,
      details: { ...details, action, repeats: refusals + 1 },
    });
  }
  return { action, rule, message };
}
