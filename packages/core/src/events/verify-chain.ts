import { errorMessage } from '../errors/index.js';
import { canonicalJson } from '../json/index.js';
import { parseInput } from '../validation/index.js';
import { type ChainHead, GENESIS, hashEvent } from './event-hash.js';
import { type HealthEvent, healthEventSchema } from './health-event.js';

export interface ChainBreak {
  valid: false;
  /** The first position at which the log is wrong. */
  seq: number;
  reason: 'malformed' | 'out_of_place' | 'changed' | 'truncated';
  message: string;
}

export type ChainCheck = { valid: true; head: ChainHead } | ChainBreak;

export interface VerifyChainOptions {
  /** The position just before the first event, if a prefix was removed. */
  anchor?: ChainHead;
  /** A head that was saved earlier. The chain must pass through it. */
  head?: ChainHead;
}

function broken(seq: number, reason: ChainBreak['reason'], message: string): ChainBreak {
  return { valid: false, seq, reason, message };
}

function checkLink(previous: ChainHead, candidate: unknown): ChainBreak | undefined {
  const seq = previous.seq + 1;
  const event = candidate as HealthEvent;
  let hash: string;
  try {
    parseInput(`Event ${seq}`, healthEventSchema, candidate);
    hash = hashEvent(previous.hash, event, canonicalJson(event.details));
  } catch (error) {
    return broken(seq, 'malformed', errorMessage(error));
  }
  if (event.seq !== seq) {
    return broken(
      seq,
      'out_of_place',
      `Event ${seq} was dropped or moved: event ${event.seq} stands in its place.`,
    );
  }
  return hash === event.hash
    ? undefined
    : broken(seq, 'changed', `Event ${seq} was changed after it was written.`);
}

function contradicts(position: ChainHead, saved: ChainHead | undefined): boolean {
  return position.seq === saved?.seq && position.hash !== saved.hash;
}

function rewritten({ seq }: ChainHead): ChainBreak {
  return broken(seq, 'changed', `The log was rewritten at or before event ${seq}: it misses the saved head.`);
}

/** Names the first event that was changed, dropped or swapped. */
export function verifyChain(events: Iterable<unknown>, options: VerifyChainOptions = {}): ChainCheck {
  const saved = options.head;
  let head = options.anchor ?? GENESIS;
  if (contradicts(head, saved)) return rewritten(head);
  for (const candidate of events) {
    const problem = checkLink(head, candidate);
    if (problem) return problem;
    const { seq, hash } = candidate as HealthEvent;
    head = { seq, hash };
    if (contradicts(head, saved)) return rewritten(head);
  }
  if (saved && head.seq < saved.seq) {
    return broken(
      head.seq + 1,
      'truncated',
      `The log ends at event ${head.seq}, but the saved head is ${saved.seq}.`,
    );
  }
  return { valid: true, head };
}
