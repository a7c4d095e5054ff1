import { groupMeanMeasure, type Measure, type Suite, sampleMeasure, shareMeasure } from '@ojas/bench';
import { type DriftMetric, mean, type Random } from '@ojas/core';
import { Pulse } from '@ojas/pulse';
import { type Drift, simulatedTraces } from '../health/simulated-agent.js';

const KINDS: Record<string, readonly DriftMetric[]> = {
  duration: ['duration'],
  tokens: ['tokens'],
  failures: ['failures'],
  'all three': ['duration', 'tokens', 'failures'],
};
const START = 60;
const GIVE_UP_AFTER = 200;
const RUNS_PER_KIND = 200;

/** How many traces from `start` it takes to raise an alarm, if one comes within `limit`. */
function tracesToAlarm(random: Random, limit: number, drift?: Drift): number | undefined {
  const pulse = new Pulse();
  const traces = simulatedTraces(random, drift);
  for (let index = 0; index < (drift?.start ?? 0); index++) pulse.recordTrace(traces.next().value);
  let alarmed = false;
  pulse.subscribe(() => (alarmed = true), { eventType: 'drift_detected' });
  for (let count = 1; count <= limit; count++) {
    pulse.recordTrace(traces.next().value);
    if (alarmed) return count;
  }
  return undefined;
}

function delays(random: Random, rampTraces: number): [string, number[]][] {
  return Object.entries(KINDS).map(([kind, metrics]) => [
    kind,
    Array.from(
      { length: RUNS_PER_KIND },
      () => tracesToAlarm(random, GIVE_UP_AFTER, { metrics, start: START, rampTraces }) ?? GIVE_UP_AFTER,
    ),
  ]);
}

function falseAlarms(random: Random, runs: number, traces: number, bar?: Measure['bar']): Measure {
  const alarms = Array.from({ length: runs }, () => tracesToAlarm(random, traces)).filter(
    (count) => count !== undefined,
  );
  return shareMeasure(`Steady runs of ${traces} traces with a false alarm`, alarms.length, runs, bar);
}

export const suite: Suite = {
  name: 'drift',
  method:
    'Simulated, because the recorded runs have no timings and no known change point. An agent calls two unlike ' +
    'tools, with log-normal noise (sigma 0.2 to 0.5) and 2% to 10% failures. About once in 100 traces comes a ' +
    'burst of 2 to 5 calls that fail and are 8 times as slow and as wordy. After 60 traces, durations or tokens ' +
    'climb to 4 times their level, or failures to 80%, or all three do. The delay is counted from the first ' +
    'trace of the climb, and a miss counts as 200. The detector was tuned on simulations of this kind.',
  run({ random }) {
    const [quick, slow] = [delays(random, 20), delays(random, 60)];
    const overall = (name: string, byKind: [string, number[]][], bar?: Measure['bar']): Measure =>
      groupMeanMeasure(
        name,
        byKind.map(([, counts]) => counts),
        mean,
        random,
        { unit: 'traces', bar },
      );
    return [
      overall('Delay, climbing over 20 traces', quick, { atMost: 20 }),
      ...quick.map(([kind, counts]) =>
        sampleMeasure(`Delay, climbing over 20 traces: ${kind}`, counts, mean, random, { unit: 'traces' }),
      ),
      overall('Delay, climbing over 60 traces', slow),
      falseAlarms(random, 3000, 200, { atMost: 0.01 }),
      falseAlarms(random, 300, 1000),
    ];
  },
};
