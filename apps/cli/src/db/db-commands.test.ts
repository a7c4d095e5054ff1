import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writerTo } from '../../../../packages/core/src/persistence/store-contract.fixture.js';
import { SKIP_POSTGRES, scratchSchema } from '../../../../packages/postgres/src/postgres.fixture.js';
import { SKIP_SQLITE, scratchDatabase } from '../../../../packages/sqlite/src/sqlite.fixture.js';
import { BIN } from '../cli.fixture.js';

/** The environment is exactly `env`, so that a developer's own database is never touched. */
const db = (args: string[], env: Record<string, string> = {}) =>
  spawnSync(process.execPath, [BIN, 'db', ...args], { env, encoding: 'utf8' });

async function filled(encryptionKey?: string) {
  const scratch = scratchDatabase({ encryptionKey });
  const store = scratch.open();
  await writerTo(store).write(10, { checkpoint: true });
  await store.close();
  return scratch;
}

it('refuses settings that name no database, two, or a key with nothing to encrypt', () => {
  const { dbPath } = scratchDatabase();
  const url = 'postgres://127.0.0.1/unused';
  const refusals = [
    [db(['check']), 'Name a database'],
    [db(['check', '--db', dbPath]), 'There is no database at'],
    [db(['restore', 'backup.db', '--db', dbPath], { OJAS_POSTGRES_URL: url }), 'not both'],
    [db(['restore', 'backup.db', '--db', dbPath], { OJAS_DB_KEY: '' }), 'OJAS_DB_KEY is empty'],
    [db(['backup', 'backup.db', '--postgres-url', url], { OJAS_DB_KEY: 'key' }), 'only a SQLite file'],
    [db(['backup', 'backup.db', '--postgres-url', url]), 'use pg_dump'],
  ] as const;
  for (const [result, message] of refusals) {
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  }
  expect(existsSync(dbPath)).toBe(false);
});

describe.skipIf(SKIP_SQLITE)('on SQLite', () => {
  it('backs up an encrypted database, finds it ruined, and restores it', async () => {
    const { dbPath } = await filled('key');
    const env = { OJAS_DB_PATH: dbPath, OJAS_DB_KEY: 'key' };
    expect(db(['backup', `${dbPath}.copy`], env).status).toBe(0);
    writeFileSync(dbPath, readFileSync(dbPath).fill(7, 4096 * 3));

    expect(db(['check'], env)).toMatchObject({ status: 1, stdout: expect.stringContaining('has damage') });
    expect(db(['restore', `${dbPath}.copy`], env).stdout).toContain('The old file was unreadable');
    expect(JSON.parse(db(['check', '--json'], env).stdout)).toMatchObject({ ok: true, events: 10 });
  });

  it('names a damaged row, and quarantines it when asked', async () => {
    const { dbPath, exec } = await filled();
    exec("UPDATE ojas_events SET body = '' WHERE seq = 4");
    expect(db(['check', '--db', dbPath])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Damaged: event 4 of session "s"'),
    });
    expect(db(['check', '--db', dbPath, '--quarantine'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Quarantined: event 4'),
    });
  });

  it('compacts, and names the range of a bad retention', async () => {
    const { dbPath } = await filled();
    expect(db(['compact', '--db', dbPath, '--retain-events', 'all']).stderr).toContain(
      'a whole number of at least 1',
    );
    expect(db(['compact', '--db', dbPath, '--retain-events', '3']).stdout).toContain('Events removed: 7.');
  });

  it('does not take a blank retention, as from an unset variable, for 0 days', async () => {
    const { dbPath } = await filled();
    expect(db(['compact', '--db', dbPath, '--retain-days', '']).status).toBe(2);
    expect(db(['check', '--db', dbPath]).stdout).toContain('Events: 10.');
  });
});

it.skipIf(SKIP_POSTGRES)('checks PostgreSQL', async () => {
  const { open, url } = await scratchSchema();
  await writerTo(await open()).write(3);
  expect(db(['check'], { OJAS_POSTGRES_URL: url.href }).stdout).toBe(
    'The database is sound. Sessions: 1. Events: 3.\n',
  );
});
