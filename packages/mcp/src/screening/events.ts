import type { HealthEvent, KnownHealthEvent } from '@ojas/core';
import type { Ojas } from '@ojas/runtime';
import { mustWithhold } from './texts.js';

/** The text in an event that Ojas did not write. */
function quotedIn(given: HealthEvent): (string | undefined)[] {
  const event = given as KnownHealthEvent;
  switch (event.eventType) {
    case 'trace_recorded':
      return [event.details.input, event.details.output];
    case 'task_outcome_recorded':
      return [event.details.task, event.details.note];
    case 'stress_scenario_completed':
      return [event.details.output];
    case 'repair_protocol_created':
      return event.details.failures.filter(({ type }) => type === 'tool_error').map(({ message }) => message);
    default:
      return [];
  }
}

/**
 * Text was screened on its way in, but perhaps as a user's words, or under a laxer policy. An event that would
 * not pass as a document now keeps its place and its hash, and loses its details.
 */
export async function screenEvents(
  ojas: Ojas,
  events: readonly HealthEvent[],
): Promise<{ events: HealthEvent[]; withheldSeqs: number[] }> {
  const withheld = new Set<number>();
  for (const event of events) {
    for (const text of quotedIn(event)) {
      if (await mustWithhold(ojas, text ?? '', 'document')) withheld.add(event.seq);
    }
  }
  return {
    events: events.map((event) => (withheld.has(event.seq) ? { ...event, details: {} } : event)),
    withheldSeqs: [...withheld],
  };
}
