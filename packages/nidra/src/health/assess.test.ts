import { expect, it } from 'vitest';
import { call, failure, setUp } from '../nidra.fixture.js';

const NO_DISK = failure('build', 1, 'No disk');

it('knows nothing without data', () => {
  expect(setUp().nidra.assess()).toEqual({
    score: null,
    dimensions: { memoryConsolidation: null, cognitiveStability: null, learningRate: null, driftScore: null },
    recommendations: [],
  });
});

it('counts repeated failures as drift until they have a lesson', async () => {
  const { nidra, consolidate } = setUp();
  for (const trace of [NO_DISK, NO_DISK, NO_DISK, call('read')]) nidra.recordTrace(trace);
  expect(nidra.assess()).toMatchObject({
    dimensions: { memoryConsolidation: 0, cognitiveStability: 0.5, learningRate: 0, driftScore: 0.5 },
    recommendations: [expect.stringContaining('repeats failing calls')],
  });
  expect((await consolidate()).driftReduction).toBe(0.5);
  nidra.recordTrace(call('build'));
  expect(nidra.assess().dimensions).toEqual({
    memoryConsolidation: 0.8,
    cognitiveStability: 0.6,
    learningRate: 1,
    driftScore: 0,
  });
});

it('counts a drift alert until it is no longer recent', () => {
  const { nidra, log } = setUp();
  log.append<string>({ eventType: 'drift_detected', detectedBy: 'pulse', agentId: 'agent', details: {} });
  expect(nidra.assess().dimensions.driftScore).toBe(0.25);
  for (let step = 0; step < 200; step++) nidra.recordTrace(call('read'));
  expect(nidra.assess().dimensions.driftScore).toBe(0);
});

it('keeps a bounded backlog, and says what it lost', () => {
  const { nidra, log } = setUp({ maxUnprocessedTraces: 10 });
  const sizeAfter = (from: number) => {
    for (let n = from; n < from + 1000; n++) nidra.recordTrace(failure(`tool-${n}`, 1, 'No'));
    return JSON.stringify(log.checkpoint()).length;
  };
  expect(sizeAfter(1000) * 1.05).toBeGreaterThan(sizeAfter(2000));
  expect(nidra.stats).toMatchObject({ unprocessedTraces: 10, droppedTraces: 1990 });
  expect(nidra.assess().recommendations).toContainEqual(expect.stringContaining('1990 traces were lost'));
});
