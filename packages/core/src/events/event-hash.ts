import { sha256 } from '../text/sha256.js';
import type { HealthEvent } from './health-event.js';

/** A position in a log. Keep one elsewhere, and a log that was cut short no longer reaches it. */
export interface ChainHead {
  readonly seq: number;
  readonly hash: string;
}

export const GENESIS: ChainHead = Object.freeze({ seq: 0, hash: '0'.repeat(64) });

/** This layout is part of the stored format: a change needs a new `EVENT_FORMAT_VERSION`. */
export function hashEvent(
  previousHash: string,
  event: Omit<HealthEvent, 'hash'>,
  canonicalDetails: string,
): string {
  const envelope = JSON.stringify([
    event.v,
    event.seq,
    event.timestamp ?? null,
    event.eventType,
    event.detectedBy,
    event.agentId,
    event.severity,
    event.recommendedAction ?? null,
    event.causes,
  ]);
  return sha256(previousHash + envelope + canonicalDetails);
}
