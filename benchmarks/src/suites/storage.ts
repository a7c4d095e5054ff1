import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Measure, median, type Suite, sampleMeasure } from '@ojas/bench';
import type { Random } from '@ojas/core';
import { type Ojas, OjasSession } from '@ojas/runtime';
import { SQLitePersistenceStore, type SQLiteStorePolicy } from '@ojas/sqlite';
import { killWriters } from '../storage/kill-writers.js';

const REOPEN_TIMER = fileURLToPath(new URL('../storage/reopen-timer.js', import.meta.url));
const ID = 'support';
const BATCH = 1000;
const MARKER = 'planted-marker';

function recordTraces(ojas: Ojas, count: number): void {
  for (let index = 0; index < count; index++) {
    const { seq } = ojas.log.head;
    const output = `Order ${seq} left the depot: ${MARKER}.`;
    ojas.recordTrace({
      action: `tool-${seq % 4}`,
      input: { order: seq },
      output,
      success: true,
      tokensUsed: 120,
    });
  }
}

/** The seconds per event of each write, from the end of the callback to its acknowledgement. */
async function fill(policy: SQLiteStorePolicy, batches: number, batchSize: number): Promise<number[]> {
  const store = new SQLitePersistenceStore(policy);
  const session = await OjasSession.open(store, ID);
  const secondsPerEvent: number[] = [];
  for (let batch = 0; batch < batches; batch++) {
    const { events, startMs } = await session.run((ojas) => {
      const before = ojas.log.head.seq;
      recordTraces(ojas, batchSize);
      return { events: ojas.log.head.seq - before, startMs: performance.now() };
    });
    secondsPerEvent.push((performance.now() - startMs) / 1000 / events);
  }
  await store.close();
  return secondsPerEvent;
}

function speed(name: string, secondsPerEvent: number[], random: Random, bar?: Measure['bar']): Measure {
  // From the total, since a median would hide the writes that also merge the WAL.
  const rate = (sample: readonly number[]): number =>
    sample.length / sample.reduce((sum, each) => sum + each);
  return sampleMeasure(name, secondsPerEvent, rate, random, { unit: 'events/s', bar });
}

function reopening(dbPath: string, random: Random): Measure {
  const timings = Array.from({ length: 7 }, () => {
    const { ms, events } = JSON.parse(
      execFileSync(process.execPath, [REOPEN_TIMER, dbPath, ID], { encoding: 'utf8' }),
    );
    if (events < 1_000_000) throw new Error(`The session has only ${events} events.`);
    return ms as number;
  });
  return sampleMeasure('Reopening a million events', timings, median, random, {
    unit: 'ms',
    bar: { atMost: 1000 },
  });
}

async function markers(name: string, policy: SQLiteStorePolicy, bar: Measure['bar']): Promise<Measure> {
  const store = new SQLitePersistenceStore(policy);
  const session = await OjasSession.open(store, ID);
  await session.run((ojas) => recordTraces(ojas, BATCH));
  await session.run((ojas) => ojas.nidra.remember({ content: `The code word is ${MARKER}.` }));
  const whileOpen = [readFileSync(policy.dbPath), readFileSync(`${policy.dbPath}-wal`)];
  await store.close();
  const bytes = Buffer.concat([...whileOpen, readFileSync(policy.dbPath)]);
  return { name, value: bytes.toString('latin1').split(MARKER).length - 1, unit: 'found', n: BATCH + 1, bar };
}

export const suite: Suite = {
  name: 'storage',
  method:
    'A stored session on SQLite with the default settings, so that each write is synced to disk. Speed is that of saving ' +
    'small traces in batches of 1,000, checkpoints included, and not of recording them. Reopening runs in a new process, ' +
    'with the file in the page cache, from opening the file to a health report. For the kills, two processes race on ' +
    'one session, and each gets SIGKILL after a seeded number of calls and a seeded delay. That tests a crash of the ' +
    'process, not a power cut. The marker is sought in the open database, its WAL and the closed file.',
  async run({ random }) {
    const dir = mkdtempSync(join(tmpdir(), 'ojas-storage-'));
    const plain = (name: string): SQLiteStorePolicy => ({ dbPath: join(dir, name) });
    const encrypted = (name: string): SQLiteStorePolicy => ({ ...plain(name), encryptionKey: 'benchmark' });
    try {
      const { kills, acknowledged, lost, badReopenings } = await killWriters(
        plain('kills').dbPath,
        200,
        random,
      );
      return [
        {
          name: `Acknowledged calls lost in ${kills} kills`,
          value: lost,
          n: acknowledged,
          bar: { atMost: 0 },
        },
        {
          name: 'Reopenings after a kill that found damage',
          value: badReopenings,
          n: kills / 2,
          bar: { atMost: 0 },
        },
        await markers('Marker in an encrypted database', encrypted('hidden'), { atMost: 0 }),
        await markers('Marker in a plain database, as a control', plain('shown'), { atLeast: BATCH }),
        speed('Batched writes', await fill(plain('million'), 1000, BATCH), random, { atLeast: 20_000 }),
        speed('Batched writes, encrypted', await fill(encrypted('batches'), 50, BATCH), random),
        speed('One event a write', await fill(plain('singles'), 1000, 1), random),
        reopening(plain('million').dbPath, random),
      ];
    } finally {
      rmSync(dir, { recursive: true });
    }
  },
};
