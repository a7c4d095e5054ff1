// The fixtures were written by the first release, and every later one must open them. Never regenerate them.
import { copyFileSync, readFileSync } from 'node:fs';
import { Ojas, OjasSession } from '@ojas/runtime';
import { expect, it } from 'vitest';
import { SKIP_SQLITE, scratchDatabase } from '../../../../packages/sqlite/src/sqlite.fixture.js';

const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url);
const events = readFileSync(fixture('format-1.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function expectRestored(ojas: Ojas) {
  expect(ojas.log.getEvents()).toEqual(events);
  expect(ojas.getTraces().map(({ details }) => details.success)).toEqual([false, true]);
  expect(ojas.chikitsa.isSafeMode()).toBe(true);
  expect(ojas.healthCheck().moduleScores.raksha).toEqual(expect.any(Number));
}

it('replays a format-1 log', () => {
  const ojas = new Ojas();
  ojas.log.restore({ events });
  expectRestored(ojas);
});

it.skipIf(SKIP_SQLITE).each([
  ['format-1.db', undefined],
  ['format-1-encrypted.db', 'format-1'],
])('opens %s, and writes to it', async (name, encryptionKey) => {
  const { dbPath, open } = scratchDatabase({ encryptionKey });
  copyFileSync(fixture(name), dbPath);
  const store = open();
  expect(await store.loadSessions()).toMatchObject([
    { id: 'support/main', agentId: 'support', sessionId: 'main' },
  ]);

  const session = await OjasSession.open(store, 'support/main', { agentId: 'support' });
  await session.read(expectRestored);
  expect(await session.run((ojas) => ojas.nidra.recall('depot'))).toMatchObject([
    { content: 'The depot is in Leeds.' },
  ]);
  await session.run((ojas) => ojas.recordTrace({ action: 'fetch_order', success: true }));
  expect(await store.checkIntegrity()).toMatchObject({ ok: true, quarantined: [] });
});
