import type { HealthEvent, KnownHealthEvent } from '@ojas/core';

type Summary = Record<string, unknown>;

/** Summaries hold ids, names and counts, and never an agent's text. */
export interface AuditNote {
  operation: string;
  args_summary: Summary;
  result_summary: Summary;
}

export interface AuditRecord extends AuditNote {
  timestamp: string;
  agentId: string;
  sessionId: string;
  durationMs: number;
  /** The name of the HTTP token that was used. */
  client?: string;
}

/** What an event adds to the audit, if it came about as a side effect of `tool`. */
export function noteOfEvent(given: HealthEvent, tool: string): AuditNote | undefined {
  const event = given as KnownHealthEvent;
  switch (event.eventType) {
    case 'prompt_injection_quarantined':
    case 'safe_mode_quarantine':
    case 'unchecked_quarantine':
    case 'source_quarantine': {
      const { quarantineId, threatType, riskScore } = event.details;
      return {
        operation: 'quarantine',
        args_summary: { tool },
        result_summary: { quarantine_id: quarantineId, threat_type: threatType, risk_score: riskScore },
      };
    }
    case 'safe_mode_entered':
      return { operation: 'safe_mode', args_summary: { tool }, result_summary: { safe_mode: true } };
    default:
      return undefined;
  }
}
