import { OjasError, counted } from '@ojas/core';
import type { AuditTrail } from '../trail/audit-trail.js';
import { isReadable, readableEvents } from '../trail/known-events.js';
import { type Breach, findBreaches } from './breaches.js';
import { findStop, type RunStop, STOP_WORDS } from './find-stop.js';
import { NetworkRecord } from './network-record.js';

export interface NoBreach {
  breached: false;
  /** `damaged` is no verdict: a breach may be among the events that cannot be believed. */
  reason: 'empty' | 'no_breach' | 'damaged';
  summary: string;
  /** Set where a single agent's run was stopped, which is not the breaker's work. */
  stop?: RunStop;
}

export type BreachTrace = Breach | NoBreach;

export interface TraceOptions {
  /** Looks only at this run, where the trail holds several. */
  runId?: string;
}

function noBreach(trail: AuditTrail, runId: string | undefined): NoBreach {
  const events = counted(trail.events.length, 'event');
  const where = runId === undefined ? `the trail's ${events}` : `run "${runId}"`;
  const unread = trail.getEvents({ eventType: 'breaker_decided' }).find((event) => !isReadable(event));
  const damage = [
    ...trail.damage,
    ...(unread ? [`The breaker's decision at event ${unread.seq} lacks some fields.`] : []),
  ].join(' ');
  if (damage) {
    const summary = `${damage} There is no breach in the ${events} that can be read, but the rest may hold one.`;
    return { breached: false, reason: 'damaged', summary };
  }
  const removed = trail.integrity.anchor.seq;
  const caveat = removed > 0 ? ` It starts after ${counted(removed, 'event')} that it does not hold.` : '';
  return trail.events.length === 0
    ? { breached: false, reason: 'empty', summary: `The trail is empty: it holds no events.${caveat}` }
    : { breached: false, reason: 'no_breach', summary: `There is no breach in ${where}.${caveat}` };
}

/** The first of `breaches` that is in the run, or why there is none. */
export function firstBreach(trail: AuditTrail, breaches: readonly Breach[], runId?: string): BreachTrace {
  const found = breaches.find((breach) => runId === undefined || breach.runId === runId);
  if (found) return found;
  if (runId !== undefined && trail.integrity.valid && !trail.hasRun(runId)) {
    throw new OjasError('NOT_FOUND', `The trail has no run "${runId}".`);
  }
  const none = noBreach(trail, runId);
  const stop = findStop(trail.events, runId);
  if (!stop) return none;
  return {
    ...none,
    summary: `${none.summary} ${STOP_WORDS[stop.effect]} at event ${stop.seq}${stop.effect === 'observed' ? ', saying' : ''}: ${stop.message}`,
    stop,
  };
}

/** Every breach in the trail, in order. It reads what the modules logged, and recomputes nothing. */
export function traceBreaches(trail: AuditTrail): Breach[] {
  return findBreaches(new NetworkRecord(readableEvents(trail)));
}

/** What drove the trail's first breach, and where it began. */
export function traceBreach(trail: AuditTrail, { runId }: TraceOptions = {}): BreachTrace {
  return firstBreach(trail, traceBreaches(trail), runId);
}
