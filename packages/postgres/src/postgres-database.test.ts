import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { codeOf, writerTo } from '../../core/src/persistence/store-contract.fixture.js';
import { SKIP_POSTGRES } from './postgres.fixture.js';
import { PostgresPersistenceStore } from './postgres-store.js';

const SCRIPT = fileURLToPath(new URL('../../../.ci/postgres', import.meta.url));

describe.skipIf(SKIP_POSTGRES || spawnSync(SCRIPT, ['found']).status !== 0)('on a cluster of its own', () => {
  it('reports a server that is down, and outlasts its crash and restart with nothing lost', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'ojas-postgres-'));
    const cluster = async (command: string) =>
      (await promisify(execFile)(SCRIPT, [command, dir])).stdout.trim();
    onTestFinished(async () => {
      await cluster('stop');
      rmSync(dir, { recursive: true });
    });
    const url = await cluster('start');
    const patient = new PostgresPersistenceStore({ url, connectTimeoutMs: 50_000 });
    const hasty = new PostgresPersistenceStore({ url, connectTimeoutMs: 1000 });
    const writer = writerTo(patient);
    for (let round = 0; round < 20; round++) await writer.write(5);

    await cluster('stop');
    const duringOutage = writer.write(5);
    expect(await codeOf(hasty.loadSessions())).toBe('STORAGE_UNAVAILABLE');
    await cluster('start');
    await duringOutage;

    expect(await hasty.readEvents('s')).toEqual(writer.log.getEvents());
    await Promise.all([patient.close(), hasty.close()]);
  });
});
