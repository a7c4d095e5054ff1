import { EventLog } from '@ojas/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Nidra } from './index.js';
import { call, DAY_MS, failure, said, setUp } from './nidra.fixture.js';

const POLICY = { maxChanges: 6, maxUnprocessedTraces: 4 };
const TEXTS = [
  'I work at Acme',
  'I now work at Globex',
  'I work at Initech',
  'I like tea',
  'The rent is $900',
];
const TRACES = [
  call('build'),
  call('ask', 1, 'It rains'),
  failure('build', 1, 'No disk'),
  said('I live in Oslo.'),
];

type Rig = ReturnType<typeof setUp>;
const STEPS: ((rig: Rig, n: number) => unknown)[] = [
  ({ nidra }, n) => nidra.remember({ id: `m${n % 4}`, content: TEXTS[n % 5] as string }),
  ({ nidra }, n) => nidra.remember({ content: TEXTS[n % 5] as string, timestamp: `202${n % 7}` }),
  ({ nidra }, n) => nidra.recall(TEXTS[n % 5] as string),
  ({ nidra }, n) => nidra.forget(`m${n % 4}`),
  ({ nidra }, n) => nidra.recordTrace(TRACES[n % 4] ?? call('none')),
  ({ consolidate }) => consolidate(),
  ({ nidra, clock }, n) => (clock.advance(n * DAY_MS), nidra.tick()),
  ({ nidra }, n) => {
    try {
      nidra.rollback(Math.max(0, nidra.stats.seq - (n % 5)));
    } catch (error) {
      expect(error).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    }
  },
];
const histories = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(40)), { maxLength: 40, size: 'max' });

async function observe(nidra: Nidra, log: EventLog) {
  const { states } = log.checkpoint();
  const views = [nidra.getMemoryDelta(), nidra.stats, nidra.assess(), await nidra.audit()];
  return {
    states,
    views,
    analysis: await nidra.analyseUnprocessed(),
    recalled: await nidra.recall('Where do I work?'),
  };
}

it('has the same state live, after a full replay, and from a checkpoint and its tail', async () => {
  const property = fc.asyncProperty(histories, histories, async (first, second) => {
    const rig = setUp(POLICY);
    for (const [step, n] of first) await step(rig, n);
    const checkpoint = rig.log.checkpoint();
    for (const [step, n] of second) await step(rig, n);

    const events = rig.log.getEvents();
    const live = await observe(rig.nidra, rig.log);
    for (const history of [{ events }, { checkpoint, events: events.slice(checkpoint.head.seq) }]) {
      const log = new EventLog({}, { clock: rig.clock });
      const reopened = new Nidra(POLICY, { log, contents: rig.contents, clock: rig.clock });
      log.restore(history);
      expect(await observe(reopened, log)).toEqual(live);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

it('keeps a mirror in step by deltas, and keeps every text it needs and few that it does not', async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    const rig = setUp(POLICY);
    const mirror = new Map<string, unknown>();
    const essence = ({ id, content, supersededBy, confidence }: { [key: string]: unknown }) =>
      [id as string, { content, supersededBy, confidence }] as const;
    let cursor: string | undefined;
    for (const [place, [step, n]] of history.entries()) {
      await step(rig, n);
      if (n % 3 > 0 && place < history.length - 1) continue;
      const delta = rig.nidra.getMemoryDelta(cursor);
      if (delta.syncAgain) mirror.clear();
      for (const memory of [...delta.added, ...delta.changed]) mirror.set(...essence({ ...memory }));
      for (const id of delta.deleted) mirror.delete(id);
      cursor = delta.cursor;
    }

    const memories = rig.nidra.getMemories();
    expect(mirror).toEqual(new Map(memories.map((memory) => essence({ ...memory }))));
    expect(memories).toHaveLength(rig.nidra.stats.memories);
    expect(rig.contents.texts().length).toBeLessThanOrEqual(memories.length + POLICY.maxChanges);
    for (const { supersededBy } of memories) expect([undefined, ...mirror.keys()]).toContain(supersededBy);
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

it('changes nothing when it is only read', async () => {
  const { nidra, log, rememberAll } = setUp();
  await rememberAll('I like tea', 'I like tea.');
  nidra.recordTrace(failure('build', 1, 'No disk'));
  const before = log.checkpoint();
  await Promise.all([nidra.audit(), nidra.analyseUnprocessed(), nidra.compare('a', 'b')]);
  nidra.assess();
  nidra.getMemories();
  nidra.getMemoryDelta();
  expect(log.checkpoint()).toEqual(before);
});

it('refuses an unknown or out-of-range setting', () => {
  expect(() => new Nidra({ toolTrust: 2 })).toThrow(/toolTrust must be a finite number from 0 to 1/);
  expect(() => new Nidra({ halfLife: 1 } as never)).toThrow(/has no "halfLife"/);
});
