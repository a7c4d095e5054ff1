import { expect, it, vi } from 'vitest';
import { EventLog } from '../../events/index.js';
import { codeOf, seqsOf, storeContract, writerTo } from '../store-contract.fixture.js';
import type { Retention } from './retention.js';
import { encodeRow } from './rows.js';
import type { SqlPersistenceStore, SqlStoreOptions } from './sql-store.js';

/** Structural, because a back end extends the built class and not this source. */
type Store = Pick<SqlPersistenceStore, keyof SqlPersistenceStore>;

export interface SqlHarness {
  open: (retention?: Retention, options?: SqlStoreOptions) => Promise<Store>;
  /** Runs SQL behind the store's back. */
  exec: (sql: string) => Promise<unknown>;
}

export const IS_STORAGE_REQUIRED = process.env.OJAS_TEST_REQUIRE_STORAGE === '1';

/** The condition for `describe.skipIf`. It says why, since a silent skip looks like a pass. */
export function isSkipped(isAvailable: boolean, message: string): boolean {
  if (isAvailable || IS_STORAGE_REQUIRED) return false;
  process.stderr.write(`Skipped: ${message}\n`);
  return true;
}

/** The store contract, and what the SQL stores add to it. `harness` gives a new, empty database. */
export function sqlContract(harness: () => Promise<SqlHarness>) {
  storeContract(async () => (await harness()).open());

  async function filled(retention?: Retention) {
    const { open, exec } = await harness();
    const onQuarantine = vi.fn();
    const store = await open(retention, { onQuarantine });
    const writer = writerTo(store);
    await store.saveSession({ id: 's', agentId: 'a', sessionId: 's' });
    await writer.write(10, { checkpoint: true, contents: { first: '1', second: '2' } });
    await writer.write(10, { checkpoint: true });
    await writer.write(5);
    return { store, writer, exec, open, onQuarantine };
  }

  it('reopens what it wrote, and counts it', async () => {
    const { store, open } = await filled();
    await store.close();
    const reopened = await open();
    expect(await reopened.getMetrics()).toMatchObject({
      schemaVersion: 1,
      sessions: 1,
      events: 25,
      checkpoints: 2,
      contents: 2,
      quarantined: 0,
    });
    expect(await reopened.checkIntegrity()).toMatchObject({ ok: true, sessions: 1, events: 25 });
  });

  it('saves no part of a write that fails midway', async () => {
    const { store, writer, exec } = await filled();
    await exec('ALTER TABLE ojas_checkpoints RENAME TO elsewhere');
    expect(await codeOf(writer.write(3, { checkpoint: true, contents: { first: null } }))).toBe(
      'STORAGE_FAILED',
    );
    await exec('ALTER TABLE elsewhere RENAME TO ojas_checkpoints');
    const { head, contents } = await store.load('s');
    expect([head.seq, contents.size, (await store.readEvents('s')).length]).toEqual([25, 2, 25]);
  });

  it('quarantines and reports damaged rows of every kind, and opens the rest', async () => {
    const { store, writer, exec, onQuarantine } = await filled();
    await exec(`UPDATE ojas_events SET body = '{"v":' WHERE seq IN (22, 25);
      UPDATE ojas_checkpoints SET body = '{}' WHERE seq = 20;
      UPDATE ojas_contents SET body = '"3"' WHERE content_key = 'first';
      UPDATE ojas_sessions SET body = ''`);
    const before = await store.checkIntegrity();
    expect(before).toMatchObject({ ok: false, problems: [], quarantined: [], damaged: { length: 5 } });

    const loaded = await store.load('s');
    expect(await store.loadSessions()).toEqual([]);
    expect([loaded.checkpoint?.head.seq, [...loaded.contents.keys()]]).toEqual([10, ['second']]);
    expect(new EventLog().catchUp(loaded).map(({ fromSeq }) => fromSeq)).toEqual([22, 25]);
    expect(new Set(onQuarantine.mock.calls.flat())).toEqual(new Set(before.damaged));

    await writer.write(1, { contents: { first: null } });
    expect(await store.checkIntegrity()).toMatchObject({ ok: true, events: 24, quarantined: { length: 4 } });
  });

  it('fills a page of events past a damaged one', async () => {
    const { store, exec } = await filled();
    await exec("UPDATE ojas_events SET checksum = '' WHERE seq = 2");
    expect(seqsOf(await store.readEvents('s', { limit: 2 }))).toEqual([1, 3]);
  });

  it('names dropped events, and an edit that also fixed the checksum', async () => {
    const { store, writer, exec } = await filled();
    await exec('DELETE FROM ojas_events WHERE seq IN (3, 4, 25)');
    expect((await store.checkIntegrity()).problems).toEqual([
      'Session "s": Events 3 to 4 are missing.',
      'Session "s": Event 25 is missing.',
    ]);
    const [body, checksum] = encodeRow('s', 7, { ...writer.log.getEvents()[6], severity: 'low' });
    await exec(`UPDATE ojas_events SET body = '${body}', checksum = '${checksum}' WHERE seq = 7`);
    expect((await store.checkIntegrity()).problems[0]).toContain('Event 7 was changed');
  });

  it('removes only a prefix that both checkpoints cover, and keeps the chain anchored', async () => {
    const { store, writer } = await filled({ retainEvents: 3 });
    await writer.write(5, { checkpoint: true });
    expect((await store.readEvents('s'))[0]?.seq).toBe(21);
    expect(await store.checkIntegrity()).toMatchObject({ ok: true, events: 10 });
    expect(new EventLog().catchUp(await store.load('s', { recentEvents: 100 }))).toEqual([]);
  });

  it('compacts by count or by age, and removes nothing unasked', async () => {
    const { store, exec } = await filled();
    await exec('UPDATE ojas_events SET saved_at_ms = 0 WHERE seq <= 4');
    const removed = [];
    for (const retention of [undefined, { retainDays: 1 }, { retainEvents: 18 }]) {
      removed.push((await store.compact(retention)).removedEvents);
    }
    expect(removed).toEqual([0, 4, 3]);
    expect(await store.checkIntegrity()).toMatchObject({ ok: true, events: 18 });
  });

  it('refuses a database from a newer version', async () => {
    const { store, exec, open } = await filled();
    await store.close();
    await exec("INSERT INTO ojas_schema_migrations VALUES (99, '')");
    expect(await codeOf(open())).toBe('STORAGE_TOO_NEW');
  });
}
