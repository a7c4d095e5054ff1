import { MemoryPersistenceStore, manualClock, OjasError, verifyChain } from '@ojas/core';
import { describe, expect, it, vi } from 'vitest';
import type { Ojas } from '../ojas.js';
import { failure, PAGES, rememberingAgent } from '../runtime.fixture.js';
import { OjasSession } from './ojas-session.js';
import type { OjasSessionOptions } from './session-options.js';

function shared(defaults: OjasSessionOptions = {}, config = {}) {
  const storeClock = manualClock();
  const store = new MemoryPersistenceStore({}, { clock: storeClock });
  const open = (options: OjasSessionOptions = {}) =>
    OjasSession.open(store, 's', config, { clock: manualClock(1e12), ...defaults, ...options });
  return { store, storeClock, open };
}

const step = (action: string) => (ojas: Ojas) => ojas.recordTrace({ action, success: true });
const actions = (ojas: Ojas) => ojas.getTraces().map(({ details }) => details.action);
const memories = (ojas: Ojas) => ojas.nidra.getMemories().map(({ content }) => content);
const diskFull = () => new OjasError('STORAGE_FULL', 'The disk is full.');

it.each([1000, 7])(
  'reopens with the same health, state and content, at a checkpoint every %i',
  async (checkpointEvery) => {
    const { store, open } = shared({ checkpointEvery }, { log: { maxEvents: 20 } });
    const live = await open();
    await live.run((ojas) => ojas.nidra.remember({ content: 'The depot is in Leeds.' }));
    for (let round = 0; round < 12; round++) {
      await live.run((ojas) => [ojas.feed(PAGES, { query: 'refunds' }), ojas.recordTrace(failure())]);
    }
    const view = (ojas: Ojas) => [ojas.healthCheck(), ojas.log.checkpoint(), ojas.log.anchor, memories(ojas)];
    expect(await (await open()).read(view)).toEqual(await live.read(view));
    expect((await store.load('s')).checkpoint !== undefined).toBe(checkpointEvery === 7);
  },
);

it('keeps every call of racing writers once, in one chain', async () => {
  const saved: number[] = [];
  const { store, open } = shared({ onSaved: (events) => saved.push(...events.map(({ seq }) => seq)) });
  const sessions = await Promise.all([open(), open(), open()]);
  const names = Array.from({ length: 60 }, (_, index) => `step-${index}`);
  await Promise.all(names.map((name, index) => sessions[index % 3]!.run(step(name))));
  expect((await sessions[0].read(actions)).sort()).toEqual(names.sort());
  const events = await store.readEvents('s');
  expect([verifyChain(events).valid, saved.length]).toEqual([true, events.length]);
});

it('runs a callback again after a lost race, on the new state', async () => {
  const { open } = shared();
  const [slow, quick] = [await open(), await open()];
  const seen: string[][] = [];
  await slow.run(async (ojas) => {
    if (seen.push(actions(ojas)) === 1) await quick.run(step('quick'));
    step('slow')(ojas);
  });
  expect([seen, await quick.read(actions)]).toEqual([
    [[], ['quick']],
    ['quick', 'slow'],
  ]);
});

it('does not run it again if it has an agent, and goes first if it is exclusive', async () => {
  const { open } = shared();
  const [slow, quick] = [await open(), await open({ waitMs: 0 })];
  const callback = vi.fn(async (ojas: Ojas) => {
    await ojas.bind(rememberingAgent()).feedAndProcess('Summarise.', []);
    return quick.run(step('quick')).catch((error: OjasError) => error.code);
  });
  await expect(slow.run(callback)).rejects.toMatchObject({ code: 'SESSION_CONFLICT' });
  expect(await slow.run(callback, { exclusive: true })).toBe('STORAGE_BUSY');
  expect(callback).toHaveBeenCalledTimes(2);
});

it('shares new content and deletions, and a deleted session starts empty', async () => {
  const { store, open } = shared();
  const [first, second] = [await open(), await open()];
  await first.run((ojas) => ojas.nidra.remember({ id: 'm', content: 'The depot is in Leeds.' }));
  expect(await second.read(memories)).toEqual(['The depot is in Leeds.']);
  await second.run((ojas) => ojas.nidra.forget('m'));
  expect([await first.read(memories), (await store.load('s')).contents.size]).toEqual([[], 0]);

  await store.deleteSession('s');
  for (const name of ['a', 'b', 'c', 'd', 'e', 'f']) await second.run(step(name));
  expect(await first.read(actions)).toEqual(['a', 'b', 'c', 'd', 'e', 'f']);
});

it('does not run ahead of the store after a failed write', async () => {
  const { store, open } = shared();
  const session = await open();
  await session.run(step('saved'));
  vi.spyOn(store, 'append').mockRejectedValueOnce(diskFull());
  await expect(session.run(step('lost'), { exclusive: true })).rejects.toThrow('disk is full');
  await session.run(step('later'));
  expect(await session.read(actions)).toEqual(['saved', 'later']);
});

it('saves what a callback logged before it threw, and drops what a read changed', async () => {
  const { open } = shared({ onSaved: () => Promise.reject(new Error('Ignored.')) });
  const session = await open();
  await expect(session.run((ojas) => Promise.reject(new Error(step('kept')(ojas).action)))).rejects.toThrow(
    'continue',
  );
  await expect(session.read(step('dropped'))).rejects.toThrow('use run()');
  expect(await session.read(actions)).toEqual(['kept']);
});

it('finishes its calls on closing, and refuses later ones and sinks', async () => {
  const { store, open } = shared();
  const session = await open();
  void session.run(step('last'));
  await session.close();
  expect(await store.readEvents('s')).not.toEqual([]);
  await expect(session.read(actions)).rejects.toThrow('closed');
  await expect(open({ sinks: [{ write: vi.fn() }] } as OjasSessionOptions)).rejects.toThrow('Use onSaved');
});

describe('a repair', () => {
  const repairWith = (apply: () => void | Promise<void>) => (ojas: Ojas) => {
    const [protocol] = ojas.healthCheck().previewRepairProtocols;
    return ojas.chikitsa.repair(protocol!, { executors: [{ action: protocol!.actions[0]!.type, apply }] });
  };
  const statuses = (ojas: Ojas) => ojas.chikitsa.getProtocols().map(({ status }) => status);
  const escalations = (ojas: Ojas) => ojas.log.getEvents({ eventType: 'human_escalation_required' }).length;

  /** A repair whose action has begun, and goes on until `finish` is called. */
  async function underWay(options?: OjasSessionOptions) {
    const context = shared(options);
    const session = await context.open();
    await session.run((ojas) => ojas.recordTrace(failure()));
    let finish = (): void => undefined;
    const apply = vi.fn(() => new Promise<void>((resolve) => void (finish = resolve)));
    const repair = session.run(repairWith(apply));
    await vi.waitFor(() => expect(apply).toHaveBeenCalled());
    return { ...context, apply, repair, finish };
  }

  it('is on record before it acts, and other writers wait and do not escalate it', async () => {
    const { open, repair, finish } = await underWay();
    const other = await open();
    expect(await other.read(statuses)).toEqual(['unfinished']);
    const waiting = other.run(statuses);
    finish();
    expect([(await repair).status, await waiting, await other.read(escalations)]).toEqual([
      'applied',
      ['applied'],
      0,
    ]);
  });

  it('renews its hold for as long as it takes', async () => {
    const { store, storeClock, repair, finish } = await underWay({ holdMs: 30 });
    storeClock.advance(1000);
    await expect.poll(async () => (await store.load('s')).isHeld).toBe(true);
    finish();
    expect((await repair).status).toBe('applied');
  });

  it('is escalated once, and not run again, when its process falls silent', async () => {
    const { open, storeClock, apply, repair, finish } = await underWay({ holdMs: 600_000 });
    storeClock.advance(600_000);
    const [first] = await Promise.all([open(), open()]);
    expect([await first.read(statuses), await first.read(escalations)]).toEqual([['failed'], 1]);
    finish();
    await expect(repair).rejects.toMatchObject({ code: 'SESSION_CONFLICT' });
    expect(apply).toHaveBeenCalledTimes(1);
  });

  it('does not act if its intent cannot be saved, or in a read', async () => {
    const { store, open } = shared();
    const session = await open();
    await session.run((ojas) => ojas.recordTrace(failure()));
    vi.spyOn(store, 'append').mockRejectedValueOnce(diskFull());
    const apply = vi.fn();
    await expect(session.run(repairWith(apply))).rejects.toThrow('disk is full');
    await expect(session.read(repairWith(apply))).rejects.toThrow('use run()');
    expect(apply).not.toHaveBeenCalled();
    expect(await session.read(statuses)).toEqual([]);
  });
});
