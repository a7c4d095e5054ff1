import { expect, it } from 'vitest';
import { DAY_MS, setUp } from '../nidra.fixture.js';

const POLICY = { temperatureHalfLifeMs: DAY_MS, coldBelow: 0.125 };

it('is heated by a read and cooled by time', async () => {
  const { nidra, clock, rememberAll } = setUp(POLICY);
  await rememberAll('I like tea');
  expect((await nidra.recall('tea'))[0]?.temperature).toBe(0.75);
  clock.advance(DAY_MS);
  expect(nidra.getMemories()[0]?.temperature).toBe(0.375);
});

it('reports going cold once, on time, and again only after a read', async () => {
  const { nidra, clock, log } = setUp(POLICY);
  await nidra.remember({ id: 'tea', content: 'I like tea' });
  await nidra.remember({ id: 'jazz', content: 'I like jazz' });
  const after = (ms: number) => (clock.advance(ms), nidra.tick());

  expect(after(2 * DAY_MS - 1)).toEqual([]);
  await nidra.recall('jazz');
  expect([after(1), after(0), after(9 * DAY_MS), after(DAY_MS)]).toEqual([['tea'], [], ['jazz'], []]);
  await nidra.recall('tea');
  expect([after(0), after(9 * DAY_MS)]).toEqual([[], ['tea']]);
  expect(log.getEvents({ eventType: 'memories_went_cold' })).toHaveLength(3);
});

it('records thousands that go cold together, without losing any to the size of an event', async () => {
  const { nidra, clock } = setUp(POLICY);
  for (let n = 0; n < 1500; n++)
    await nidra.remember({ id: String(n).padEnd(256, 'x'), content: `Note ${n}` });
  clock.advance(9 * DAY_MS);
  expect(nidra.tick()).toHaveLength(1500);
  clock.advance(9 * DAY_MS);
  expect(nidra.tick()).toEqual([]);
});
