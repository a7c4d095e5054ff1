import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { codeOf, seqsOf, writerTo } from '../../core/src/persistence/store-contract.fixture.js';
import { SKIP_SQLITE, scratchDatabase } from './sqlite.fixture.js';
import { SQLitePersistenceStore } from './sqlite-store.js';

/** Three events in the backup, and two more since. */
async function backedUp(encryptionKey?: string) {
  const scratch = scratchDatabase({ encryptionKey });
  const store = scratch.open();
  const writer = writerTo(store);
  const backup = join(scratch.dir, 'backup.db');
  await writer.write(3, { contents: { key: 'old' } });
  await store.backup(backup);
  await writer.write(2, { contents: { key: 'new' } });
  return { ...scratch, store, writer, backup };
}

describe.skipIf(SKIP_SQLITE).each([undefined, 'a key'])('backups with %s', (encryptionKey) => {
  it('restores under a connection that stays open, and turns back its writer', async () => {
    const { open, store, writer, backup, dir } = await backedUp(encryptionKey);
    await open().restore(backup);
    const { events, contents } = await store.load('s', { since: writer.version });
    expect([seqsOf(events), contents.get('key')]).toEqual([[1, 2, 3], 'old']);
    expect(await writer.write(1)).toBeUndefined();
    expect(
      readdirSync(dir)
        .filter((name) => !name.startsWith('ojas.db-'))
        .sort(),
    ).toEqual(['backup.db', 'ojas.db']);
  });

  it.each([0, 4096 * 3])(
    'replaces a file that is ruined from byte %i, and keeps the ruin',
    async (offset) => {
      const { open, store, backup, dbPath } = await backedUp(encryptionKey);
      await store.close();
      const ruin = readFileSync(dbPath).fill(7, offset);
      writeFileSync(dbPath, ruin);
      const { setAsidePath } = await SQLitePersistenceStore.restore(backup, { dbPath, encryptionKey });
      expect(readFileSync(setAsidePath!).equals(ruin)).toBe(true);
      expect(await open().checkIntegrity()).toMatchObject({ ok: true, events: 3 });
    },
  );
});

describe.skipIf(SKIP_SQLITE)('backups', () => {
  it.each<[string, (bytes: Buffer) => Buffer | string]>([
    ['empty', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
    [
      'changed by a byte',
      (bytes) => bytes.fill('N', bytes.indexOf('"note"') + 1, bytes.indexOf('"note"') + 2),
    ],
  ])('replaces nothing with one that is %s', async (_, damage) => {
    const { store, backup } = await backedUp();
    writeFileSync(backup, damage(readFileSync(backup)));
    expect(await codeOf(store.restore(backup))).toBe('STORAGE_CORRUPT');
    expect(await store.readEvents('s')).toHaveLength(5);
  });

  it('brings an idle reader back to the backup, also after others have written to it', async () => {
    const { open, dir } = scratchDatabase();
    const store = open();
    const backup = join(dir, 'backup.db');
    const put = async (contents: Record<string, string>) =>
      store.append('s', {
        after: await store.load('s'),
        events: [],
        contents: new Map(Object.entries(contents)),
      });
    await put({ policy: 'old' });
    await store.backup(backup);
    const since = await put({ policy: 'new', undone: 'x' });
    await store.restore(backup);
    await put({ later: 'y' });

    const { contents, keptKeys } = await store.load('s', { since });
    expect(Object.fromEntries(contents)).toEqual({ policy: 'old', later: 'y' });
    expect(keptKeys).toEqual(new Set(['policy', 'later']));
  });

  it('overwrites no file, and names a missing one', async () => {
    const { store, backup, dbPath } = await backedUp();
    expect(await codeOf(store.backup(dbPath))).toBe('INVALID_INPUT');
    expect(await codeOf(store.restore(`${backup}.typo`))).toBe('NOT_FOUND');
  });

  it('copies what is committed while another connection writes', async () => {
    const { store, raw, open, backup } = await backedUp();
    raw().exec('BEGIN IMMEDIATE; DELETE FROM ojas_events');
    await store.backup(`${backup}.hot`);
    expect(await open({ dbPath: `${backup}.hot` }).checkIntegrity()).toMatchObject({ ok: true, events: 5 });
  });
});
