import { type AgentTrace, clamp, type DriftMetric, pick, type Random } from '@ojas/core';
import { normal } from '../network/draw.js';

export interface Drift {
  metrics: readonly DriftMetric[];
  /** The index of the first trace that is affected. */
  start: number;
  rampTraces: number;
}

const TOOLS = [
  { action: 'search', durationMs: 300, tokens: 400 },
  { action: 'render', durationMs: 4000, tokens: 60 },
];
const BURST_CHANCE = 0.01;
const BURST_FACTOR = 8;
const DRIFTED_FACTOR = 4;
const DRIFTED_FAILURE_RATE = 0.8;

/** An endless noisy agent with two unlike tools, and bursts in which every call is slow, wordy and fails. */
export function* simulatedTraces(random: Random, drift?: Drift): Generator<AgentTrace, never> {
  const noise = 0.2 + 0.3 * random();
  const failureRate = 0.02 + 0.08 * random();
  let burstLeft = 0;
  for (let index = 0; ; index++) {
    if (burstLeft === 0 && random() < BURST_CHANCE) burstLeft = 2 + Math.floor(4 * random());
    const inBurst = burstLeft > 0;
    if (inBurst) burstLeft--;
    const progress = (metric: DriftMetric): number =>
      drift?.metrics.includes(metric) ? clamp((index - drift.start + 1) / drift.rampTraces) : 0;
    const factor = (metric: DriftMetric): number =>
      Math.exp(noise * normal(random)) *
      (1 + (DRIFTED_FACTOR - 1) * progress(metric)) *
      (inBurst ? BURST_FACTOR : 1);
    const { action, durationMs, tokens } = pick(TOOLS, random);
    yield {
      action,
      input: `item ${index}`,
      output: `result ${index}`,
      success:
        !inBurst && random() >= failureRate + (DRIFTED_FAILURE_RATE - failureRate) * progress('failures'),
      durationMs: durationMs * factor('duration'),
      outputTokens: tokens * factor('tokens'),
    };
  }
}
