import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Measure, median, type Suite, sampleMeasure, timeRounds } from '@ojas/bench';
import { Ojas } from '@ojas/runtime';
import { smallTrace } from '../health/small-trace.js';

const TRACES_PER_ROUND = 20_000;
const HEAP_TRACES = 1_000_000;
const SETTLED_AFTER = 250_000;

function liveHeapMb(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

function heapGrowth(): Measure {
  const ojas = new Ojas();
  let settledMb = 0;
  for (let index = 1; index <= HEAP_TRACES; index++) {
    ojas.recordTrace({
      ...smallTrace(index),
      action: `tool-${index}`,
      agentId: `agent-${index}`,
      runId: `run-${index}`,
    });
    if (index === SETTLED_AFTER) settledMb = liveHeapMb();
  }
  const value = liveHeapMb() / settledMb;
  const name = 'Live heap after a million traces, against that after 250,000';
  // Reading the runtime last keeps it alive through the measurement.
  return { name, value, unit: 'times', n: ojas.agni.getUsage().calls, bar: { atMost: 1.1 } };
}

export const suite: Suite = {
  name: 'record-trace',
  method:
    "Small tool traces, one in twenty a failure, through the whole runtime's `recordTrace`: checking, redaction, hashing " +
    'and every module, with no sink. The speed is the median of rounds of 20,000. For the heap, every trace names a new ' +
    'tool, agent and run.',
  async run({ random }) {
    const ojas = new Ojas();
    const rounds = 15;
    const warmUpRounds = 3;
    const batches = Array.from({ length: rounds + warmUpRounds }, (_, round) =>
      Array.from({ length: TRACES_PER_ROUND }, (_, index) => smallTrace(round * TRACES_PER_ROUND + index)),
    );
    const record = (): void => batches.shift()?.forEach((trace) => ojas.recordTrace(trace));
    const timings = await timeRounds({ record }, { rounds, warmUpRounds });
    const speeds = timings.map(({ record: ms }) => (1000 * TRACES_PER_ROUND) / ms);
    return [
      sampleMeasure('Speed', speeds, median, random, { unit: 'traces/s', bar: { atLeast: 50_000 } }),
      heapGrowth(),
    ];
  },
};
