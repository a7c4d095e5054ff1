import { expect, it } from 'vitest';
import { ok, setUp } from '../pulse.fixture.js';

function timed(policy = {}) {
  const { pulse, record } = setUp({ latency: { p95LimitMs: 500, window: 20, ...policy } });
  const time = (count: number, durationMs: number) => {
    for (let index = 0; index < count; index++) pulse.recordLatency({ operation: 'db', durationMs });
  };
  return { pulse, record, time, breaches: () => pulse.getEvents({ eventType: 'latency_breach' }) };
}

it('summarises the window, traces included', () => {
  const { pulse, time, record } = timed();
  expect(pulse.getLatencyStats('db')).toBeNull();
  time(1, 9999);
  for (let ms = 1; ms <= 19; ms++) time(1, ms);
  record(ok('db', {}, 'row', { durationMs: 20 }));
  expect(pulse.getLatencyStats('db')).toEqual({ samples: 20, p50Ms: 10, p95Ms: 19, maxMs: 20 });
});

it('raises one alert for each breach, and none for one outlier in twenty', () => {
  const { time, breaches } = timed();
  time(20, 100);
  time(1, 900);
  expect(breaches()).toHaveLength(0);
  time(30, 900);
  expect(breaches()).toMatchObject([{ details: { operation: 'db', p95Ms: 900, limitMs: 500 } }]);
  time(20, 100);
  time(2, 900);
  expect(breaches()).toHaveLength(2);
});

it("prefers an operation's own limit", () => {
  const { time, breaches } = timed({ limitsMs: { db: 50 } });
  time(5, 100);
  expect(breaches()).toHaveLength(1);
});

it('ignores durations that cannot be true', () => {
  const { pulse, time, record } = timed();
  for (const durationMs of [Number.NaN, -1, Infinity]) {
    time(1, durationMs);
    record(ok('db', durationMs, 'row', { durationMs }));
  }
  expect(pulse.getLatencyStats('db')).toBeNull();
});
