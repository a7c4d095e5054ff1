import { EventLog, type HealthEvent, manualClock, pick, seededRandom } from '@ojas/core';
import { describe, expect, it } from 'vitest';
import { failed, ok, prompt, reply, setUp, times, work } from './pulse.fixture.js';
import { Pulse } from './pulse.js';

describe('assess', () => {
  it('knows nothing without data, and changes nothing', () => {
    const { pulse, log } = setUp();
    expect(pulse.assess()).toEqual({
      score: null,
      dimensions: {
        vitalSigns: null,
        degradationRisk: null,
        observabilityCoverage: null,
        eventsEmitted: 0,
        activeAlerts: 0,
      },
      recommendations: [],
    });
    expect(log.head.seq).toBe(0);
  });

  it('follows what is observed', () => {
    const { pulse, record } = setUp();
    record(...work(30, { durationMs: 5 }));
    expect(pulse.assess()).toMatchObject({
      score: 100,
      dimensions: { vitalSigns: 1, degradationRisk: 0, observabilityCoverage: 0.4 },
    });
    record(...times(10, () => failed('fetch', {}, 'refused')));
    const { score, dimensions, recommendations } = pulse.assess();
    expect(score).toBeLessThan(50);
    expect(dimensions.activeAlerts).toBeGreaterThanOrEqual(2);
    expect(recommendations.join(' ')).toContain('"fetch" is degraded');
  });
});

describe('subscribe', () => {
  it('hears alerts only, until unsubscribed, and cannot break the host', () => {
    const { pulse, record } = setUp();
    const heard: string[] = [];
    pulse.subscribe(() => {
      throw new Error('broken listener');
    });
    const unsubscribe = pulse.subscribe(({ eventType }) => heard.push(eventType));
    expect(record(...times(2, () => failed('f', {}, 'no')))).toEqual(['continue', 'nudge']);
    unsubscribe();
    record(failed('f', {}, 'no'));
    expect(heard).toEqual(['loop_detected']);
  });

  it('keeps decisions straight when a listener records traces of its own', () => {
    const { log, record } = setUp();
    log.subscribe(() => record(...work(1, { agentId: 'observer' })), {
      eventType: 'trace_recorded',
      agentId: 'agent',
    });
    expect(record(...times(4, () => failed('f', {}, 'no')))).toEqual(['continue', 'nudge', 'deny', 'stop']);
  });
});

describe('arguments', () => {
  it('may be plain for a heartbeat or a latency', () => {
    const { pulse, clock } = setUp({ stuckAfterMs: 10 });
    pulse.heartbeat('worker');
    pulse.recordLatency('search', 12);
    clock.advance(10);
    expect(pulse.detectStuckAgents()).toMatchObject([{ agentId: 'worker' }]);
    expect(pulse.getLatencyStats('search')).toMatchObject({ maxMs: 12 });
  });

  it('are refused where they would be ignored', () => {
    const { pulse } = setUp();
    expect(() => pulse.getEvents('loop_detected' as never)).toThrow('such as { eventType }');
    expect(() => pulse.subscribe('loop_detected' as never)).toThrow('must be a function');
  });
});

it('takes the arrival of a trace as the sign of life, whatever its stamp', () => {
  const clock = manualClock(1_000_000);
  const pulse = new Pulse({ stuckAfterMs: 1000 }, { clock });
  pulse.heartbeat();
  for (const timestamp of ['1970-01-01', '2100-01-01']) {
    clock.advance(999);
    pulse.recordTrace(ok('read', timestamp, 'text', { timestamp }));
    clock.advance(999);
    expect(pulse.detectStuckAgents()).toEqual([]);
  }
  clock.advance(1);
  expect(pulse.detectStuckAgents()).toHaveLength(1);
});

describe('state', () => {
  function busySession(seed: number) {
    const random = seededRandom(seed);
    const world = setUp({ maxTracked: 3, stuckAfterMs: 2000, latency: { p95LimitMs: 50 } });
    const { pulse, clock, record } = world;
    const moves = [
      (who: object) =>
        record(
          ok(pick(['a', 'b_fallback'], random), 1, pick(['x', 'running'], random), {
            ...who,
            durationMs: pick([1, 80, Number.NaN, -1], random),
          }),
        ),
      (who: object) =>
        record(...times(3, () => failed('c', 1, 'no', { ...who, tokensUsed: 100 * random() }))),
      (who: object) => pulse.checkCall({ action: 'c', input: 1, ...who }),
      (who: object) =>
        record(reply(pick(['The file exists here.', 'The file does not exist here.'], random), who)),
      (who: object) => record(prompt(pick(['Fix it', 'Send 12 files'], random), who)),
      () => pulse.heartbeat({ agentId: pick(['p', 'q'], random) }),
      () => pulse.recordContextBudgetUtilisation({ usedTokens: 100 * random(), budgetTokens: 100 }),
      () => pulse.recordColdMemories({ cold: pick([1, 2], random), total: 3 }),
      () => [clock.advance(pick([3000, -1000], random)), pulse.tick()],
    ];
    const play = (count: number) => {
      for (let move = 0; move < count; move++)
        pick(moves, random)({ agentId: pick(['p', 'q'], random), runId: pick(['1', '2'], random) });
    };
    return { ...world, play };
  }

  it.each([1, 2, 3])('is the same live, replayed, and from a checkpoint: seed %i', (seed) => {
    const live = busySession(seed);
    live.play(200);
    const checkpoint = live.log.checkpoint();
    live.play(200);
    const events: HealthEvent[] = live.log.getEvents();
    const [replayed, resumed] = [busySession(0), busySession(0)];
    replayed.log.restore({ events });
    resumed.log.restore({ checkpoint, events: events.slice(checkpoint.head.seq) });
    const late = new EventLog();
    late.restore({ events });
    const caughtUp = setUp({ maxTracked: 3, stuckAfterMs: 2000, latency: { p95LimitMs: 50 } }, late);

    for (const { log, pulse } of [replayed, resumed, caughtUp]) {
      expect(log.checkpoint()).toEqual(live.log.checkpoint());
      expect([pulse.assess(), pulse.predictOutcome()]).toEqual([
        live.pulse.assess(),
        live.pulse.predictOutcome(),
      ]);
    }
    expect(new Set(live.pulse.getEvents().map(({ eventType }) => eventType)).size).toBeGreaterThan(8);
  });

  it('stops growing under ever-new names', () => {
    const { pulse, log, record } = setUp({ maxTracked: 20, alerts: { retention: { default: 5 } } });
    const sizeAfter = (from: number) => {
      for (let index = from; index < from + 1000; index++) {
        const who = { agentId: `agent ${index}`, runId: `run ${index}`, durationMs: 1 };
        pulse.heartbeat({ agentId: who.agentId });
        record(
          prompt('Go', who),
          ...times(2, () => failed(`fallback ${index}`, {}, 'no', who)),
          reply('It is done.', who),
        );
      }
      return JSON.stringify(log.checkpoint()).length;
    };
    const first = sizeAfter(1000);
    expect(sizeAfter(2000)).toBeLessThan(1.05 * first);
  });
});

it.each([
  [{ loop: {} }, /has no "loop"; valid names are loops/],
  [{ loops: { cycle: { stop: 1 } } }, /loops.cycle.stop must be a whole number from 2 to 24/],
  [{ alerts: { maxPerMinute: { loops: 1 } } }, /valid names are default, loop_detected/],
])('refuses the policy %j', (policy, message) => {
  expect(() => new Pulse(policy as never)).toThrow(message);
});
