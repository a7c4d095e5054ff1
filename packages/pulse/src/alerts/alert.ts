import type { PulseAlerts, Severity } from '@ojas/core';

export type AlertType = keyof PulseAlerts;

/** An alert that is yet to be published. */
export type Alert = {
  [Type in AlertType]: {
    eventType: Type;
    agentId: string;
    severity: Severity;
    details: PulseAlerts[Type];
    recommendedAction?: string;
    causes?: readonly number[];
  };
}[AlertType];

/** Each is latched or bounded by its own rule, and later decisions depend on it, so none is ever held back. */
export const UNLIMITED_ALERT_TYPES = ['call_denied', 'agent_stuck', 'alerts_suppressed'] as const;

export const LIMITED_ALERT_TYPES = [
  'loop_detected',
  'drift_detected',
  'tool_flaky',
  'tool_degraded',
  'fallback_overused',
  'contradiction_detected',
  'latency_breach',
  'context_budget_reached',
  'context_budget_relieved',
  'cold_memories_detected',
] as const;

export const ALERT_TYPES: readonly AlertType[] = [...LIMITED_ALERT_TYPES, ...UNLIMITED_ALERT_TYPES];

export function isAlertType(eventType: string): eventType is AlertType {
  return (ALERT_TYPES as readonly string[]).includes(eventType);
}
