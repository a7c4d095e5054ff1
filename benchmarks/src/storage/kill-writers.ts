import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { ChainHead, Random } from '@ojas/core';
import { OjasSession } from '@ojas/runtime';
import { SQLitePersistenceStore } from '@ojas/sqlite';

/** The same path from the source, which the tests run, as from the build. */
const WRITER = fileURLToPath(new URL('../../dist/storage/doomed-writer.js', import.meta.url));
const WRITERS_AT_ONCE = 2;
const KILLS_PER_SESSION = 10;
const MAX_CALLS = 20;
const MAX_DELAY_MS = 3;

export interface KillReport {
  kills: number;
  acknowledged: number;
  /** Acknowledged calls whose last event is missing or different. */
  lost: number;
  /** Times that the session reopened with a broken chain, a gap, or text and events out of step. */
  badReopenings: number;
}

async function writeUntilKilled(dbPath: string, id: string, random: Random): Promise<ChainHead[]> {
  const calls = 1 + Math.floor(random() * MAX_CALLS);
  const delayMs = random() * MAX_DELAY_MS;
  const child = spawn(process.execPath, [WRITER, dbPath, id], { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const heads: ChainHead[] = [];
  for await (const line of createInterface({ input: child.stdout })) {
    if (heads.push(JSON.parse(line)) !== calls) continue;
    // Finer than a timer, so that kills fall all over a commit.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    child.kill('SIGKILL');
  }
  const [exitCode, signal] = await closed;
  if (signal !== 'SIGKILL') throw new Error(`The writer ended by itself, with ${signal ?? exitCode}.`);
  return heads;
}

async function reopensWhole(store: SQLitePersistenceStore, id: string): Promise<boolean> {
  const session = await OjasSession.open(store, id);
  const { contents } = await store.load(id);
  const remembered = await session.read((ojas) => ojas.nidra.getMemories().map(({ content }) => content));
  const texts = [...contents.values()];
  return session.gaps.length === 0 && texts.length > 0 && String(texts.sort()) === String(remembered.sort());
}

/** Writers race on one session of one file. Each is killed at a seeded point, and the file is then reopened. */
export async function killWriters(dbPath: string, kills: number, random: Random): Promise<KillReport> {
  const report = { kills: 0, acknowledged: 0, lost: 0, badReopenings: 0 };
  while (report.kills < kills) {
    const id = `session-${Math.floor(report.kills / KILLS_PER_SESSION)}`;
    const writers = Array.from({ length: WRITERS_AT_ONCE }, () => writeUntilKilled(dbPath, id, random));
    const heads = (await Promise.all(writers)).flat();

    const store = new SQLitePersistenceStore({ dbPath });
    const stored = await store.readEvents(id);
    report.kills += WRITERS_AT_ONCE;
    report.acknowledged += heads.length;
    report.lost += heads.filter(({ seq, hash }) => stored[seq - 1]?.hash !== hash).length;
    const isLast = report.kills >= kills;
    const isWhole = (await reopensWhole(store, id)) && (!isLast || (await store.checkIntegrity()).ok);
    if (!isWhole) report.badReopenings++;
    await store.close();
  }
  return report;
}
