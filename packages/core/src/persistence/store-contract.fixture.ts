import { expect, it } from 'vitest';
import { EventLog, type HealthEvent, verifyChain } from '../events/index.js';
import type { PersistenceStore, SessionVersion, SessionWrite } from './persistence-store.js';

export const START: SessionVersion = { head: new EventLog().head, revision: 0 };

const AWKWARD = 'nul \0, half \ud83d, quote \' " \\ ? $1, 😀';

/** Writes to one session, keeping the log and the version as a runtime would. */
export function writerTo(store: PersistenceStore, id = 's', text = 'note') {
  const log = new EventLog();
  const writer = {
    log,
    version: START,
    draft: (count: number): HealthEvent[] =>
      Array.from({ length: count }, () =>
        log.append({ eventType: 'note', detectedBy: 'test', agentId: 'a', details: { text } }),
      ),
    async write(
      count: number,
      extra: { contents?: Record<string, string | null>; checkpoint?: true; holdMs?: number } = {},
    ) {
      const write: SessionWrite = {
        after: writer.version,
        events: writer.draft(count),
        contents: new Map(Object.entries(extra.contents ?? {})),
        checkpoint: extra.checkpoint && log.checkpoint(),
        holdMs: extra.holdMs,
      };
      const version = await store.append(id, write);
      writer.version = version ?? writer.version;
      return version;
    },
  };
  return writer;
}

export const seqsOf = (events: readonly HealthEvent[]) => events.map(({ seq }) => seq);
export const codeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'no error',
    (error: { code: string }) => error.code,
  );

/** What every store must do. `open` gives a new, empty one. */
export function storeContract(open: () => Promise<PersistenceStore>) {
  it('saves, replaces and lists records', async () => {
    const store = await open();
    const record = { id: 'b', agentId: 'agent', sessionId: 'main' };
    await store.saveSession(record);
    await store.saveSession({ ...record, id: 'a' });
    await store.saveSession({ ...record, config: { aahar: { tokenBudget: 5 } } });
    expect(await store.loadSessions()).toEqual([
      { ...record, id: 'a' },
      { ...record, config: { aahar: { tokenBudget: 5 } } },
    ]);
  });

  it('gives events back exactly, by range, and for their own session only', async () => {
    const store = await open();
    const writer = writerTo(store);
    await writer.write(150);
    await writer.write(1);
    const events = await store.readEvents('s');
    expect(events).toEqual(writer.log.getEvents());
    expect(verifyChain(events, { head: writer.log.head }).valid).toBe(true);
    expect(seqsOf(await store.readEvents('s', { afterSeq: 99, limit: 2 }))).toEqual([100, 101]);
    expect(await store.load('other')).toMatchObject({ ...START, events: [], contents: new Map() });
  });

  it('keeps any text in ids, keys, content and events', async () => {
    const store = await open();
    await store.saveSession({ id: AWKWARD, agentId: AWKWARD, sessionId: '' });
    await writerTo(store, AWKWARD, AWKWARD).write(1, { contents: { [AWKWARD]: AWKWARD } });
    const { events, contents } = await store.load(AWKWARD);
    expect([events[0]?.details, contents]).toEqual([{ text: AWKWARD }, new Map([[AWKWARD, AWKWARD]])]);
    expect(await store.loadSessions()).toMatchObject([{ id: AWKWARD }]);
  });

  it('lets one of many racing writers win, and saves nothing of the others', async () => {
    const store = await open();
    const writers = Array.from({ length: 8 }, (_, index) => writerTo(store, 's', `writer ${index}`));
    const versions = await Promise.all(
      writers.map((writer, index) => writer.write(3, { contents: { [index]: 'text' } })),
    );
    expect(versions.filter(Boolean)).toHaveLength(1);
    const winner = versions.findIndex(Boolean);
    const { events, contents } = await store.load('s');
    expect([events, [...contents.keys()]]).toEqual([writers[winner]?.log.getEvents(), [String(winner)]]);
  });

  it('counts a write of content alone as a change', async () => {
    const store = await open();
    await writerTo(store).write(0, { contents: { key: 'first' } });
    expect(await writerTo(store).write(1)).toBeUndefined();
  });

  it('tells a reader only what is new, and what is left after a deletion', async () => {
    const store = await open();
    const writer = writerTo(store);
    const since = await writer.write(2, { contents: { kept: '1', changed: '2', deleted: '3' } });
    expect(await store.load('s', { since })).toMatchObject({
      isUpdate: true,
      events: [],
      contents: new Map(),
    });
    await writer.write(1, { contents: { changed: '4', deleted: null } });
    const update = await store.load('s', { since });
    expect([seqsOf(update.events), update.contents, update.keptKeys]).toEqual([
      [3],
      new Map([['changed', '4']]),
      new Set(['kept', 'changed']),
    ]);
  });

  it('loads the newest checkpoint, its tail, and as many earlier events as are wanted', async () => {
    const store = await open();
    const writer = writerTo(store);
    for (let round = 0; round < 3; round++) await writer.write(10, { checkpoint: true });
    await writer.write(2);
    const loaded = await store.load('s');
    expect([loaded.checkpoint?.head.seq, seqsOf(loaded.events)]).toEqual([30, [31, 32]]);

    const log = new EventLog({ maxEvents: 5 });
    expect(log.catchUp(await store.load('s', { recentEvents: 5 }))).toEqual([]);
    expect(log.getEvents()).toEqual(writer.log.getEvents({ limit: 5 }));
    expect(verifyChain(log.getEvents(), { anchor: log.anchor, head: writer.log.head }).valid).toBe(true);
  });

  it('gives a hold to one writer, turns back those under way, and ends it at a plain write', async () => {
    const store = await open();
    const holds = await Promise.all([1, 2, 3].map(() => store.hold('s', 60_000)));
    expect(holds.filter(Boolean)).toEqual([1]);
    expect(await writerTo(store).write(1)).toBeUndefined();

    const holder = Object.assign(writerTo(store), { version: { ...START, revision: 1 } });
    await holder.write(1, { holdMs: 60_000 });
    expect((await store.load('s', { since: holder.version })).isHeld).toBe(true);
    await holder.write(1);
    expect((await store.load('s')).isHeld).toBe(false);
  });

  it('lets a hold lapse', async () => {
    const store = await open();
    await store.hold('s', 20);
    await expect.poll(() => store.hold('s', 20)).toBe(2);
  });

  it('deletes all of one session, and refuses a writer that had it open', async () => {
    const store = await open();
    const writer = writerTo(store);
    await store.saveSession({ id: 's', agentId: 'a', sessionId: 's' });
    const since = await writer.write(2, { contents: { key: 'text' }, checkpoint: true });
    await writerTo(store, 'other').write(1);

    expect([await store.deleteSession('s'), await store.deleteSession('s')]).toEqual([true, false]);
    expect(await writer.write(1)).toBeUndefined();
    expect(await store.load('s', { since })).toMatchObject({
      ...START,
      isUpdate: false,
      checkpoint: undefined,
      events: [],
      contents: new Map(),
    });
    expect([await store.loadSessions(), seqsOf(await store.readEvents('other'))]).toEqual([[], [1]]);
  });

  it('refuses bad writes and ids, and any call once closed', async () => {
    const store = await open();
    const writer = writerTo(store);
    const events = writer.draft(2);
    const refused = [
      store.append('s', { after: START, events: events.slice(1) }),
      store.append('s', { after: START, events: events.slice(0, 1), checkpoint: writer.log.checkpoint() }),
      store.load(''),
      store.load('x'.repeat(3000)),
      store.saveSession({ id: 's' } as never),
    ];
    expect(new Set(await Promise.all(refused.map(codeOf)))).toEqual(new Set(['INVALID_INPUT']));
    expect(await store.readEvents('s')).toEqual([]);
    await store.close();
    await store.close();
    expect(await codeOf(store.loadSessions())).toBe('INVALID_STATE');
  });
}
