import { expect, it } from 'vitest';
import { setUp, work } from '../pulse.fixture.js';

it('raises one alert for each silence', () => {
  const { pulse, clock } = setUp({ stuckAfterMs: 1000 });
  pulse.heartbeat({ agentId: 'a' });
  clock.advance(999);
  expect(pulse.detectStuckAgents()).toEqual([]);
  clock.advance(1);
  pulse.tick();
  expect(pulse.detectStuckAgents()).toEqual([{ agentId: 'a', silentMs: 1000 }]);
  expect(pulse.getEvents()).toMatchObject([{ eventType: 'agent_stuck', agentId: 'a', causes: [1] }]);

  pulse.heartbeat({ agentId: 'a' });
  expect(pulse.assess().dimensions.activeAlerts).toBe(0);
  clock.advance(5000);
  pulse.tick();
  expect(pulse.getEvents()).toHaveLength(2);
});

it('spares agents that are working, idle or not watched', () => {
  const { pulse, clock, record } = setUp({ stuckAfterMs: 1000 });
  record(...work(1, { agentId: 'unwatched' }));
  for (const agentId of ['working', 'idle']) pulse.heartbeat({ agentId });
  pulse.heartbeat({ agentId: 'idle', idle: true });
  clock.advance(5000);
  record(...work(1, { agentId: 'working' }));
  expect(pulse.detectStuckAgents()).toEqual([]);
});

it('survives a clock that runs backwards or gives NaN', () => {
  const { pulse, clock } = setUp({ stuckAfterMs: 1000 });
  pulse.heartbeat();
  for (const timeMs of [0, Number.NaN]) {
    clock.set(timeMs);
    expect(pulse.detectStuckAgents()).toEqual([]);
    pulse.heartbeat();
  }
  clock.set(1000);
  expect(pulse.detectStuckAgents()).toEqual([{ agentId: 'agent', silentMs: 1000 }]);
});
