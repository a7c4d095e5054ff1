import { expect, it } from 'vitest';
import { logOf, note } from '../events/events.fixture.js';
import { EventLog } from '../events/index.js';

const source = logOf(6);
const events = source.getEvents();
const whole = { from: new EventLog().head, events, head: source.head };

it('reports missing events, the last included, and goes on from the stored head', () => {
  const log = new EventLog();
  const gaps = log.catchUp({ ...whole, events: events.filter(({ seq }) => ![2, 3, 6].includes(seq)) });
  expect(gaps).toEqual([
    { fromSeq: 2, toSeq: 3 },
    { fromSeq: 6, toSeq: 6 },
  ]);
  expect(log.append(note()).hash).toBe(logOf(6).append(note()).hash);
});

it('refuses a changed event, a wrong head and a foreign checkpoint, before anything changes', () => {
  const log = new EventLog();
  const wrong = { seq: 6, hash: 'f'.repeat(64) };
  expect(() => log.catchUp({ ...whole, events: events.with(3, { ...events[3]!, agentId: 'b' }) })).toThrow(
    'Event 4 was changed',
  );
  expect(() => log.catchUp({ ...whole, head: wrong })).toThrow('misses its head');
  expect(() => log.catchUp({ ...whole, checkpoint: { ...source.checkpoint(), head: wrong } })).toThrow(
    'another log',
  );
  expect(log.head.seq).toBe(0);
});

it('continues only from its own head', () => {
  const log = logOf(2);
  expect(() => log.catchUp(whole)).toThrow('does not continue from event 2');
  log.catchUp({ ...whole, from: log.head, events: events.slice(2) });
  expect(log.getEvents()).toEqual(events);
});
