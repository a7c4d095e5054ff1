import { OjasError } from '../errors/index.js';
import type { ChainHead } from '../events/event-hash.js';
import type { HealthEvent } from '../events/health-event.js';
import type { Checkpoint } from '../events/reducer.js';
import { verifyChain } from '../events/verify-chain.js';

/** A stretch of a log as a store has it, which may lack events that were damaged. */
export interface StoredHistory {
  /** The position just before `events`. Without a hash, the first event is taken on trust. */
  from: { seq: number; hash?: string };
  /** They may start before the checkpoint. */
  events: readonly HealthEvent[];
  readonly head: ChainHead;
  checkpoint?: Checkpoint;
}

/** Events that are missing, both ends included. */
export interface EventGap {
  fromSeq: number;
  toSeq: number;
}

function broken(seq: number, message: string): OjasError {
  return new OjasError('BROKEN_CHAIN', message, { details: { seq } });
}

/** Returns the gaps, and throws if anything else is wrong. The event after a gap starts a new chain. */
export function verifyHistory({ from, events, head, checkpoint }: StoredHistory): EventGap[] {
  const gaps: EventGap[] = [];
  let previous = from;
  for (const event of events) {
    const { seq, hash } = previous;
    if (event.seq > seq + 1) gaps.push({ fromSeq: seq + 1, toSeq: event.seq - 1 });
    else if (hash !== undefined) {
      const check = verifyChain([event], { anchor: { seq, hash } });
      if (!check.valid) throw broken(check.seq, check.message);
    }
    if (event.seq === checkpoint?.head.seq && event.hash !== checkpoint.head.hash) {
      throw broken(event.seq, `The checkpoint at event ${event.seq} belongs to another log.`);
    }
    previous = event;
  }
  if (previous.seq < head.seq) gaps.push({ fromSeq: previous.seq + 1, toSeq: head.seq });
  else if (previous.seq > head.seq || (previous.hash ?? head.hash) !== head.hash) {
    throw broken(head.seq, `The log was rewritten at or before event ${head.seq}: it misses its head.`);
  }
  return gaps;
}
