import { describe, expect, it } from 'vitest';
import { SKIP_POSTGRES, scratchSchema } from '../../../../packages/postgres/src/postgres.fixture.js';
import { bytesOf, SKIP_SQLITE, scratchDatabase } from '../../../../packages/sqlite/src/sqlite.fixture.js';
import { type Connection, ERAS, FAILURE, overStdio, startHttp, useEveryTool } from './mcp.fixture.js';

const STATELESS = ERAS[2];

async function expectEveryToolWorks(connection: Connection) {
  // Listing first makes the client check each reply against its output schema.
  const { tools } = await connection.client.listTools();
  await useEveryTool(connection);
  expect([...connection.called].sort()).toEqual(tools.map(({ name }) => name).sort());
  const { contents } = await connection.client.readResource({
    uri: 'ojas://agents/default/sessions/default/health',
  });
  expect(contents).toMatchObject([{ text: JSON.stringify(await connection.call('get_health')) }]);
}

it.each(ERAS)('serves every tool over stdio to %s', async (era) => {
  await expectEveryToolWorks(await overStdio(era));
});

it.each(ERAS)('serves every tool over HTTP to %s, and stops cleanly', async (era) => {
  const server = await startHttp();
  await expectEveryToolWorks(await server.connect(era));
  expect(await server.stop('SIGTERM')).toBe(0);
});

async function expectSameAfterKill(env: Record<string, string>) {
  const stateOf = async ({ call }: Connection) => ({
    report: await call('generate_health_report'),
    handoff: await call('generate_handoff'),
    agents: await call('list_agents'),
    audit: await call('export_audit', { limit: 1000 }),
  });
  const server = await startHttp(env);
  const first = await server.connect(STATELESS);
  await useEveryTool(first);
  const { scenario_id } = await first.call('start_stress_scenario');
  const before = await stateOf(first);
  await server.stop('SIGKILL');

  const second = await overStdio(ERAS[0], env);
  expect(await stateOf(second)).toEqual(before);
  expect(await second.call('record_trace', FAILURE)).toMatchObject({ action: 'stop' });
  expect(await second.call('route_model', { task_class: 'summary' })).toMatchObject({ trials: 1 });
  expect((await second.call('recall_memory', { query: 'fetch' })).memories).toHaveLength(1);
  expect(await second.call('answer_stress_scenario', { scenario_id, output: '' })).toMatchObject({
    passed: false,
  });
}

describe.skipIf(SKIP_SQLITE)('on SQLite', () => {
  it('has the same health and state after a kill, and none of it in plain text', async () => {
    const { dbPath } = scratchDatabase();
    await expectSameAfterKill({ OJAS_DB_PATH: dbPath, OJAS_DB_KEY: 'a key for tests' });
    expect(bytesOf(dbPath).includes('Error: down')).toBe(false);
  });

  it('says that the database is locked, and goes on once it is free', async () => {
    const { dbPath, raw } = scratchDatabase();
    const { call } = await overStdio(ERAS[0], { OJAS_DB_PATH: dbPath });
    await call('record_trace', FAILURE);
    const other = raw();
    other.exec('BEGIN IMMEDIATE');
    await expect(call('record_trace', FAILURE)).rejects.toThrow(/STORAGE_BUSY/);
    expect((await call('generate_health_report')).usage.calls).toBe(1);
    other.exec('ROLLBACK');
    expect(await call('record_trace', FAILURE)).toMatchObject({ action: 'nudge' });
  });

  it.skipIf(process.platform === 'win32')(
    'keeps what it acknowledged when its file cannot grow',
    async () => {
      const env = { OJAS_DB_PATH: scratchDatabase().dbPath };
      const limited = ['sh', '-c', 'ulimit -f 1000 && exec "$@" 2>/dev/null', 'sh', process.execPath];
      const full = await overStdio(ERAS[0], env, limited);
      let acknowledged = 0;
      const fill = async () => {
        for (; acknowledged < 1000; acknowledged++) await full.call('record_trace', FAILURE);
      };
      await expect(fill()).rejects.toThrow(/STORAGE_(FAILED|FULL)/);
      expect(acknowledged).toBeGreaterThan(0);
      expect((await full.call('generate_health_report')).usage.calls).toBe(acknowledged);
      await full.client.close();

      const { call } = await overStdio(ERAS[0], env);
      await call('record_trace', FAILURE);
      expect((await call('generate_health_report')).usage.calls).toBe(acknowledged + 1);
    },
  );
});

describe.skipIf(SKIP_POSTGRES)('on PostgreSQL', () => {
  it('has the same health and state after a kill', async () => {
    await expectSameAfterKill({ OJAS_POSTGRES_URL: (await scratchSchema()).url.href });
  });

  it('loses no step that clients of two servers record in one session', async () => {
    const env = { OJAS_POSTGRES_URL: (await scratchSchema()).url.href };
    const clients = await Promise.all([0, 1].map(async () => (await startHttp(env)).connect(STATELESS)));
    await Promise.all(
      clients.flatMap(({ call }) => Array.from({ length: 20 }, () => call('record_trace', FAILURE))),
    );
    for (const { call } of clients) expect((await call('generate_health_report')).usage.calls).toBe(40);
  });
});
