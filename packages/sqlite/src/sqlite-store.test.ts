import { copyFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sqlContract } from '../../core/src/persistence/sql/sql-contract.fixture.js';
import { codeOf, seqsOf, writerTo } from '../../core/src/persistence/store-contract.fixture.js';
import * as sqlite from './index.js';
import { bytesOf, SKIP_SQLITE, scratchDatabase } from './sqlite.fixture.js';

const MARKER = 'planted-marker-7f3a';

it('pins its exports', () => {
  expect(Object.keys(sqlite).sort()).toEqual(['SQLitePersistenceStore', 'sqliteStorePolicySchema']);
});

describe.skipIf(SKIP_SQLITE)('SQLitePersistenceStore', () => {
  sqlContract(async () => {
    const { open, exec } = scratchDatabase();
    return { open: async (retention, options) => open(retention, options), exec: async (sql) => exec(sql) };
  });

  it('uses a WAL, in files that only their owner can read', async () => {
    const { open, raw, dbPath } = scratchDatabase();
    await writerTo(open()).write(1);
    expect(raw().pragma('journal_mode', { simple: true })).toBe('wal');
    expect([dbPath, `${dbPath}-wal`].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
  });

  it.each([
    ['a key', "it's a secret", false],
    ['no key', undefined, true],
  ])(
    'with %s, hides or shows a marker in the file, the WAL and a backup',
    async (_, encryptionKey, isShown) => {
      const { open, dbPath, dir } = scratchDatabase({ encryptionKey });
      const store = open();
      await writerTo(store, MARKER, MARKER).write(50, { contents: { [MARKER]: MARKER }, checkpoint: true });
      await store.backup(join(dir, 'copy.db'));
      expect(statSync(`${dbPath}-wal`).size).toBeGreaterThan(0);
      const found = [bytesOf(dbPath), bytesOf(join(dir, 'copy.db'))];
      await store.compact();
      await store.close();
      expect([...found, bytesOf(dbPath)].map((bytes) => bytes.includes(MARKER))).toEqual([
        isShown,
        isShown,
        isShown,
      ]);
      expect(await open().readEvents(MARKER)).toHaveLength(50);
    },
  );

  it.each([
    ['right', 'wrong'],
    ['right', undefined],
    [undefined, 'late'],
  ])('refuses a file written with the key %s and opened with %s', async (written, given) => {
    const { open, dbPath } = scratchDatabase();
    await open({ encryptionKey: written }).close();
    const before = bytesOf(dbPath);
    expect(() => open({ encryptionKey: given })).toThrow('the key is wrong or missing');
    expect(bytesOf(dbPath).equals(before)).toBe(true);
  });

  it('leaves no trace of deleted content, or of a deleted session', async () => {
    const { open, dbPath } = scratchDatabase();
    const store = open();
    const writer = writerTo(store, 's', 'in-an-event');
    await writer.write(1, { contents: { long: MARKER.repeat(2000), short: MARKER } });
    await store.compact();
    await writer.write(1, { contents: { late: MARKER } });
    await writer.write(1, { contents: { long: null, short: null, late: null } });
    expect([MARKER, 'in-an-event'].map((text) => bytesOf(dbPath).includes(text))).toEqual([false, true]);
    await store.deleteSession('s');
    expect(bytesOf(dbPath).includes('in-an-event')).toBe(false);
  });

  it("leaves a newer version's file untouched, even with the WAL of a crash", () => {
    const { open, raw, dbPath, dir } = scratchDatabase();
    open();
    raw().exec("INSERT INTO ojas_schema_migrations VALUES (2, '')");
    const crashed = join(dir, 'crashed.db');
    for (const suffix of ['', '-wal']) copyFileSync(dbPath + suffix, crashed + suffix);
    const before = bytesOf(crashed);
    expect(() => open({ dbPath: crashed })).toThrow('has format 2');
    expect(bytesOf(crashed).equals(before)).toBe(true);
  });

  it("refuses another program's database, a text file and a folder", () => {
    const { open, exec, dir } = scratchDatabase();
    exec('CREATE TABLE orders (id)');
    writeFileSync(join(dir, 'notes.txt'), 'Some notes. '.repeat(100));
    expect(() => open()).toThrow("another program's database");
    expect(() => open({ dbPath: join(dir, 'notes.txt') })).toThrow('not a database');
    expect(() => open({ dbPath: dir })).toThrow('cannot be opened');
    expect(readdirSync(dir).sort()).toEqual(['notes.txt', 'ojas.db']);
  });

  it('waits for a lock without blocking, reads meanwhile, and gives up clearly', async () => {
    const { open, raw } = scratchDatabase();
    const [patient, hasty] = [open({ busyTimeoutMs: 50_000 }), open({ busyTimeoutMs: 20 })];
    const other = raw();
    other.exec('BEGIN IMMEDIATE');
    const waiting = writerTo(patient).write(1);
    expect(await codeOf(writerTo(hasty, 'hasty').write(1))).toBe('STORAGE_BUSY');
    expect(await patient.readEvents('s')).toEqual([]);
    other.exec('COMMIT');
    await waiting;
    expect(seqsOf(await hasty.readEvents('s'))).toEqual([1]);
  });

  it('reports a full disk, keeps what was acknowledged, and goes on once there is room', async () => {
    const store = scratchDatabase().open({ maxSizeBytes: 2 ** 18 });
    const writer = writerTo(store);
    await writer.write(5, { contents: { big: 'x'.repeat(150_000) } });
    const more = () => writerTo(store, 'other').write(5, { contents: { big: 'y'.repeat(150_000) } });
    expect(await codeOf(more())).toBe('STORAGE_FULL');
    expect(await store.checkIntegrity()).toMatchObject({ ok: true, events: 5 });
    await writer.write(1, { contents: { big: null } });
    expect(await more()).toMatchObject({ head: { seq: 5 } });
  });
});
