import { expect, it } from 'vitest';
import { EventLog } from './event-log.js';
import { logOf, note, throughJson } from './events.fixture.js';
import { verifyChain } from './verify-chain.js';

const log = logOf(5, {}, { clock: () => 0 });
const stored = () => throughJson(log.getEvents());

it.each([
  ['timestamp', '2001-01-01T00:00:00.000Z'],
  ['eventType', 'other'],
  ['detectedBy', 'other'],
  ['agentId', 'other'],
  ['severity', 'high'],
  ['details', { index: 9 }],
  ['recommendedAction', 'other'],
  ['causes', [1]],
  ['hash', 'f'.repeat(64)],
])('names an event whose %s was changed', (field, value) => {
  const events = stored();
  events[2][field] = value;
  expect(verifyChain(events)).toMatchObject({ valid: false, seq: 3, reason: 'changed' });
});

it('names a dropped or swapped event', () => {
  const [a, b, c, d] = stored();
  expect(verifyChain([a, c, d])).toMatchObject({ seq: 2, reason: 'out_of_place' });
  expect(verifyChain([a, b, d, c])).toMatchObject({ seq: 3, reason: 'out_of_place' });
});

it('names a row that is no event, or that carries a field outside the hash', () => {
  const [a, b] = stored();
  expect(verifyChain([a, null])).toMatchObject({ seq: 2, reason: 'malformed' });
  expect(verifyChain([a, { ...b, approved: true }])).toMatchObject({ seq: 2, reason: 'malformed' });
});

it('shows truncation and wholesale rewriting only against a saved head', () => {
  const cut = stored().slice(0, 3);
  expect(verifyChain(cut).valid).toBe(true);
  expect(verifyChain(cut, { head: log.head })).toMatchObject({ seq: 4, reason: 'truncated' });
  expect(verifyChain(logOf(6).getEvents(), { head: log.head })).toMatchObject({ seq: 5, reason: 'changed' });
});

it('accepts a store that reorders keys', () => {
  const event = new EventLog().append(note({ a: 1, b: { c: 2, d: 3 } }));
  expect(verifyChain([{ ...event, details: { b: { d: 3, c: 2 }, a: 1 } }]).valid).toBe(true);
});

it('holds an anchor to a saved head too', () => {
  const anchor = logOf(3).head;
  expect(verifyChain([], { anchor, head: anchor }).valid).toBe(true);
  expect(verifyChain([], { anchor, head: { seq: 3, hash: 'f'.repeat(64) } })).toMatchObject({
    reason: 'changed',
  });
});
