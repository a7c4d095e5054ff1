import type { AgentTrace } from '@ojas/core';
import { expect, it } from 'vitest';
import { ok, setUp, times } from '../pulse.fixture.js';

const step = (index: number, rest: Partial<AgentTrace> = {}) =>
  ok('search', index, `hit ${index}`, { durationMs: 100 + 10 * (index % 5), ...rest });

function driftAfterCalm(count: number, change: (index: number) => Partial<AgentTrace>) {
  const world = setUp();
  world.record(
    ...times(60, (i) => step(i, { outputTokens: 50 })),
    ...times(count, (i) => step(60 + i, change(i))),
  );
  return {
    ...world,
    metrics: world.pulse.getEvents({ eventType: 'drift_detected' }).map(({ details }) => details.metric),
  };
}

it('catches a gradual rise in duration, tokens or failures, once each', () => {
  expect(driftAfterCalm(20, (i) => ({ durationMs: 120 + 10 * i })).metrics).toEqual(['duration']);
  expect(driftAfterCalm(60, (i) => ({ outputTokens: 50 + 5 * i })).metrics).toEqual(['tokens']);
  expect(driftAfterCalm(40, (i) => ({ success: i % 3 === 0 })).metrics).toEqual(['failures']);
});

it('catches a leap that lasts', () => {
  expect(driftAfterCalm(15, () => ({ durationMs: 5000 })).metrics).toEqual(['duration']);
});

it('sits out bursts, however wild', () => {
  expect(
    driftAfterCalm(300, (i) =>
      i % 30 < 5 ? { success: false, durationMs: 1e9, outputTokens: 1e6 } : { outputTokens: 50 },
    ).metrics,
  ).toEqual([]);
});

it('does not take a move to a slower tool, or getting faster, for drift', () => {
  expect(driftAfterCalm(100, () => ({ action: 'render', durationMs: 9000 })).metrics).toEqual([]);
  expect(driftAfterCalm(100, () => ({ durationMs: 5 })).metrics).toEqual([]);
});

it('shows in the risk until the agent recovers', () => {
  const { pulse, record } = driftAfterCalm(15, () => ({ durationMs: 5000 }));
  expect(pulse.assess().dimensions).toMatchObject({ degradationRisk: 1, activeAlerts: 1 });
  record(...times(30, (i) => step(100 + i)));
  expect(pulse.assess().dimensions.degradationRisk).toBeLessThan(0.2);
  expect(pulse.assess().dimensions.activeAlerts).toBe(0);
});
