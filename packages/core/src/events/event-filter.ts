import { isAtLeast, type Severity } from '../defence/index.js';
import type { HealthEvent, HealthEventType } from './health-event.js';

export interface EventFilter<Type extends HealthEventType = string> {
  eventType?: Type;
  detectedBy?: string;
  agentId?: string;
  minSeverity?: Severity;
  afterSeq?: number;
  /** Keeps the newest matches. */
  limit?: number;
}

export function matchesFilter(event: HealthEvent, filter: EventFilter): boolean {
  return (
    (filter.eventType === undefined || event.eventType === filter.eventType) &&
    (filter.detectedBy === undefined || event.detectedBy === filter.detectedBy) &&
    (filter.agentId === undefined || event.agentId === filter.agentId) &&
    (filter.minSeverity === undefined || isAtLeast(event.severity, filter.minSeverity)) &&
    (filter.afterSeq === undefined || event.seq > filter.afterSeq)
  );
}
