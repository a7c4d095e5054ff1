import type { Memory } from '@ojas/core';
import { expect, it } from 'vitest';
import { call, contentsOf, DAY_MS, failure, said, setUp } from '../nidra.fixture.js';

const NO_DISK = failure('build', { clean: false }, 'No disk');

it('gives the same memories to a retry, and commits them once', async () => {
  const { nidra, log } = setUp();
  nidra.recordTrace(NO_DISK);
  const [first, retry] = [await nidra.analyseUnprocessed(), await nidra.analyseUnprocessed()];
  expect(retry).toEqual(first);

  const counts = { tracesProcessed: 1, memoriesCreated: 1, memoriesPruned: 0, heuristicsUpdated: 1 };
  expect(nidra.commitAnalysis(JSON.parse(JSON.stringify(retry)))).toMatchObject({
    committed: true,
    ...counts,
  });
  for (const stale of [first, retry]) expect(nidra.commitAnalysis(stale).committed).toBe(false);
  expect(log.getEvents({ eventType: 'recovery_cycle_completed' })).toMatchObject([{ details: counts }]);
  expect(log.getEvents({ eventType: 'memory_stored' })).toMatchObject([{ causes: [1] }]);
});

it('leaves the traces that came after the analysis for the next, which completes the lesson', async () => {
  const { nidra, consolidate } = setUp();
  nidra.recordTrace(NO_DISK);
  const analysis = await nidra.analyseUnprocessed();
  nidra.recordTrace(call('build', { clean: true }));
  nidra.commitAnalysis(analysis);
  expect(await consolidate()).toMatchObject({ tracesProcessed: 1, memoriesCreated: 0, memoriesUpdated: 1 });
  expect(contentsOf(nidra.getMemories())).toEqual([
    expect.stringContaining('changing clean from false to true'),
  ]);
});

it('stores only what was accepted, and lets a guard lower but never raise confidence and trust', async () => {
  const { nidra } = setUp();
  for (const trace of [said('I like tea.'), NO_DISK, call('ask', 1, 'Rain')]) nidra.recordTrace(trace);
  const analysis = await nidra.analyseUnprocessed();
  const [tea, lesson] = analysis.memories as [Memory, Memory];
  expect(() => nidra.commitAnalysis(analysis, { accepted: [{ ...tea, id: 'x' }] })).toThrow(
    /not in the analysis/,
  );

  const accepted = [
    { ...tea, confidence: 1 },
    { ...lesson, confidence: 0.1, trust: 1, content: 'Redacted' },
  ];
  expect(nidra.commitAnalysis(analysis, { accepted })).toMatchObject({
    memoriesCreated: 2,
    memoriesRejected: 1,
  });
  expect(nidra.getMemories()).toMatchObject([
    { confidence: 0.8 },
    { confidence: 0.1, trust: 0.3, content: 'Redacted' },
  ]);

  nidra.recordTrace(NO_DISK);
  nidra.commitAnalysis(await nidra.analyseUnprocessed());
  expect(nidra.getMemories()[1]?.confidence).toBe(0.1);
});

it('grows surer of a lesson that new traces bear out', async () => {
  const { nidra, consolidate } = setUp();
  await consolidate(NO_DISK);
  expect(await consolidate(NO_DISK)).toMatchObject({ memoriesCreated: 0, heuristicsUpdated: 1 });
  expect(nidra.getMemories()).toMatchObject([{ confidence: 0.575, sourceTraceIds: { length: 2 } }]);
});

it.each(['I work at A', 'I prefer window seats.'])(
  'still has one memory of %j, as confident as before, after 100 rounds of recall and consolidation',
  async (text) => {
    const { nidra, consolidate, recalled } = setUp();
    await consolidate(said(text));
    for (let round = 0; round < 100; round++) {
      const found = await recalled(text);
      await consolidate(call('recall', { round }, JSON.stringify(found)), said(found.join(' ')));
    }
    expect(nidra.getMemories()).toMatchObject([{ content: text, confidence: 0.8 }]);
  },
);

it('prunes only its own weak memories, once they are cold', async () => {
  const { nidra, clock, consolidate } = setUp();
  await nidra.remember({ content: 'A hunch', confidence: 0.1 });
  await consolidate(said('I like tea.'), call('weather', 1, 'Rain'), call('traffic', 1, 'Jam'));
  expect((await consolidate()).memoriesPruned).toBe(0);
  clock.advance(100 * DAY_MS);
  const analysis = await nidra.analyseUnprocessed();
  await nidra.recall('traffic');
  expect(nidra.commitAnalysis(analysis).memoriesPruned).toBe(1);
  expect(contentsOf(nidra.getMemories())).toEqual(['A hunch', 'I like tea.', 'traffic(1) returned "Jam".']);
});

it('stores and marks nothing when the content store fills up part of the way', async () => {
  const { nidra, contents, consolidate } = setUp({}, { maxChars: 60 });
  await expect(consolidate(said('I like tea.'), NO_DISK)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect([contents.texts(), nidra.stats]).toMatchObject([[], { memories: 0, unprocessedTraces: 2 }]);
});

it('refuses an analysis from before a rollback, and one that is not an analysis', async () => {
  const { nidra, rememberAll } = setUp();
  await rememberAll('A note');
  const analysis = await nidra.analyseUnprocessed();
  nidra.rollback(0);
  expect(nidra.commitAnalysis(analysis).committed).toBe(false);
  expect(() => nidra.commitAnalysis({} as never)).toThrow(/The analysis: memories must be of type array/);
});
