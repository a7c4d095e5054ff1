import { MemoryPersistenceStore, manualClock } from '@ojas/core';
import { expect, it } from 'vitest';
import type { Ojas } from '../ojas.js';
import { failure } from '../runtime.fixture.js';
import { OjasSession } from './ojas-session.js';

type States = Record<string, unknown>;

const missing = ({ 'chikitsa.safeMode': _lost, ...states }: States): States => states;
const unreadable = (states: States): States => ({ ...states, 'runtime.failures': { open: 7 } });
const view = (ojas: Ojas) => [ojas.log.checkpoint(), ojas.getTraces(), ojas.nidra.getMemories()];

/** A session in safe mode, with a checkpoint as another version might have written it. */
async function withCheckpoint(edit: (states: States) => States, retainEvents?: number) {
  const store = new MemoryPersistenceStore({ retainEvents });
  const open = () => OjasSession.open(store, 's', {}, { clock: manualClock(1e12) });
  const live = await open();
  await live.run(async (ojas) => {
    await ojas.nidra.remember({ content: 'The depot is in Leeds.' });
    ojas.recordTrace(failure());
    ojas.chikitsa.enterSafeMode('Drill.');
  });
  const checkpoint = await live.read(({ log }) => log.checkpoint());
  const write = { events: [], checkpoint: { ...checkpoint, states: edit(checkpoint.states) } };
  await store.append('s', { ...write, after: await store.load('s') });
  await live.run((ojas) => ojas.recordTrace(failure()));
  return { store, open, live };
}

it.each([
  ['missing', missing],
  ['unreadable', unreadable],
])('replays the log if a snapshot is %s, and then writes a new checkpoint', async (_, edit) => {
  const { store, open, live } = await withCheckpoint(edit);
  const session = await open();
  expect([await session.read(view), session.gaps]).toEqual([await live.read(view), []]);
  await session.run((ojas) => ojas.recordTrace(failure()));
  expect((await store.load('s')).checkpoint).toEqual(await live.read(({ log }) => log.checkpoint()));
});

it('starts a reducer that has no snapshot at the checkpoint, if the first events are gone', async () => {
  const { open } = await withCheckpoint(({ vyayam: _lost, ...states }) => states, 1);
  expect(await (await open()).read(({ chikitsa }) => chikitsa.isSafeMode())).toBe(true);
});

it('refuses an unreadable snapshot if the first events are gone', async () => {
  const { open } = await withCheckpoint(unreadable, 1);
  await expect(open()).rejects.toMatchObject({ code: 'STORAGE_CORRUPT', cause: expect.any(TypeError) });
});
