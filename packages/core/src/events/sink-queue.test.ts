import { execFileSync } from 'node:child_process';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { logOf, note } from './events.fixture.js';
import type { HealthEvent } from './health-event.js';

const FAULTS = {
  throws: () => {
    throw new Error('broken');
  },
  rejects: () => Promise.reject(new Error('broken')),
  hangs: () => new Promise<void>(() => undefined),
};

function collector() {
  const events: HealthEvent[] = [];
  return { events, write: (batch: readonly HealthEvent[]) => void events.push(...batch), close: vi.fn() };
}

/** Runs a script against the built package in a process of its own, which must exit by itself. */
function runAlone(script: string) {
  const entry = new URL('../../dist/index.js', import.meta.url).href;
  const source = `import { EventLog } from '${entry}'; const note = ${String(note)}; ${script}`;
  const args = ['--expose-gc', '--input-type=module', '--eval', source];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 170_000 }));
}

it('hands a synchronous sink a burst larger than its queue, in order and whole', async () => {
  const sink = collector();
  await logOf(2000, { maxQueuedPerSink: 100 }, { sinks: [sink] }).flush();
  expect(sink.events.map((event) => event.seq)).toEqual(
    Array.from({ length: 2000 }, (_, index) => index + 1),
  );
});

it('gives a slow sink one batch at a time, and closes it once, after the last', async () => {
  const steps: string[] = [];
  const write = async (batch: readonly HealthEvent[]) => {
    steps.push(`start ${batch.length}`);
    await nextTurn();
    steps.push('end');
  };
  const log = logOf(2, {}, { sinks: [{ write, close: () => void steps.push('close') }] });
  await Promise.resolve();
  log.append(note());
  await Promise.all([log.close(), log.close()]);
  log.append(note());
  await nextTurn();
  expect(steps).toEqual(['start 2', 'end', 'start 1', 'end', 'close']);
});

describe.each(Object.entries(FAULTS))(
  'observing never breaks the host: an observer that %s',
  (name, fault) => {
    it('leaves the log and the other observers whole', async () => {
      const healthy = collector();
      const log = logOf(0, { flushTimeoutMs: 20 }, { sinks: [{ write: fault, close: fault }, healthy] });
      const listener = vi.fn();
      log.subscribe(fault, { eventType: 'note' });
      log.subscribe(listener, { eventType: 'note' });
      for (let index = 0; index < 5; index++) log.append(note({ index }));
      const stats = await log.close();

      expect(log.getEvents({ eventType: 'note' })).toEqual(logOf(5).getEvents());
      expect(healthy.events).toEqual(log.getEvents());
      expect(healthy.close).toHaveBeenCalledOnce();
      expect(listener).toHaveBeenCalledTimes(5);
      expect(stats.subscriberErrors).toBe(name === 'hangs' ? 0 : 5);
      expect(stats.sinks[0]!.dropped + stats.sinks[0]!.pending).toBe(stats.appended);
    });

    it('lets the process exit', () => {
      const script = `const fault = ${String(fault)};
      const log = new EventLog({}, { sinks: [{ write: fault }] });
      log.subscribe(fault);
      console.log(log.append(note()).seq);`;
      expect(runAlone(script)).toBe(1);
    });
  },
);

it('reports a failed write, with its cause', async () => {
  const log = logOf(3, {}, { sinks: [{ name: 'disk', write: FAULTS.rejects }] });
  await log.flush();
  expect(log.getEvents({ eventType: 'events_dropped' }).map((event) => event.details)).toEqual([
    { sink: 'disk', reason: 'write_failed', dropped: 3, error: 'broken' },
  ]);
});

it('keeps memory bounded and loss visible over a million events and a stalled sink', {
  timeout: 180_000,
}, () => {
  const { heaps, sink, reports } = runAlone(`
    const log = new EventLog({}, { sinks: [{ write: () => new Promise(() => {}) }] });
    const heaps = [], reports = [];
    log.subscribe((event) => reports.push(event.details.dropped), { eventType: 'events_dropped' });
    for (let index = 1; index <= 1e6; index++) {
      log.append(note({ ['key' + index % 1000]: index }, { eventType: 'type' + index, agentId: 'agent' + index }));
      if (index % 250_000 === 0) { gc(); heaps.push(process.memoryUsage().heapUsed); }
    }
    console.log(JSON.stringify({ heaps, reports, sink: log.stats.sinks[0] }));`);
  expect(heaps[3] / heaps[0]).toBeLessThan(1.1);
  expect(sink.dropped + sink.pending).toBe(1e6 + reports.length);
  expect(reports.at(-1)).toBeGreaterThanOrEqual(sink.dropped / 2);
  expect(reports.length).toBeLessThan(25);
});
