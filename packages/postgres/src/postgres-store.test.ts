import { describe, expect, it } from 'vitest';
import { sqlContract } from '../../core/src/persistence/sql/sql-contract.fixture.js';
import { codeOf, writerTo } from '../../core/src/persistence/store-contract.fixture.js';
import * as postgres from './index.js';
import { SKIP_POSTGRES, scratchSchema } from './postgres.fixture.js';

/** Makes the server run `action` while it commits a write of events. */
const atCommit = (action: string) => `
  CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ${action}; RETURN NULL; END $$;
  CREATE CONSTRAINT TRIGGER fault AFTER INSERT ON ojas_events INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fault()`;

it('pins its exports', () => {
  expect(Object.keys(postgres).sort()).toEqual(['PostgresPersistenceStore', 'postgresStorePolicySchema']);
});

it('refuses what is no URL, without repeating it', () => {
  expect(() => new postgres.PostgresPersistenceStore({ url: 'me:hidden@db' })).toThrow(
    /^(?!.*hidden).*looks like/,
  );
});

describe.skipIf(SKIP_POSTGRES)('PostgresPersistenceStore', () => {
  sqlContract(scratchSchema);

  it('migrates once when many start together', async () => {
    const { open, exec } = await scratchSchema();
    await Promise.all(Array.from({ length: 6 }, () => open()));
    expect((await exec('SELECT version FROM ojas_schema_migrations')).rows).toEqual([{ version: 1 }]);
  });

  it('keeps a wrong password out of its error', async () => {
    const { open, url } = await scratchSchema();
    const wrong = Object.assign(new URL(url), { username: 'nobody', password: 'hidden' });
    await expect(open({ url: wrong.href })).rejects.toThrow(/^(?!.*hidden).*could not be used.*nobody/);
  });

  it('gives up clearly on a lock, and goes on afterwards', async () => {
    const { open, exec } = await scratchSchema();
    const store = await open();
    const hasty = await open({ busyTimeoutMs: 500 });
    await exec('BEGIN; LOCK ojas_events IN EXCLUSIVE MODE');
    expect(await codeOf(writerTo(hasty).write(1))).toBe('STORAGE_BUSY');
    await exec('COMMIT');
    await writerTo(hasty).write(1);
    expect(await store.readEvents('s')).toHaveLength(1);
  });

  it.each([
    ['a full disk', 'RAISE disk_full', 'STORAGE_FULL'],
    [
      'a connection lost',
      'PERFORM pg_terminate_backend(pg_backend_pid()); PERFORM pg_sleep(5)',
      'STORAGE_OUTCOME_UNKNOWN',
    ],
  ])('reports %s at the commit, and does not write again', async (_, action, code) => {
    const { open, exec } = await scratchSchema();
    const store = await open();
    const writer = writerTo(store);
    await writer.write(2);
    await exec(atCommit(action));
    expect(await codeOf(writer.write(1))).toBe(code);
    expect(await store.checkIntegrity()).toMatchObject({ ok: true, events: 2 });
  });
});
