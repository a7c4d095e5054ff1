import { manualClock } from '@ojas/core';
import { expect, it } from 'vitest';
import { setUp } from '../chikitsa.fixture.js';

const MINUTE = 60_000;

it('knows nothing without tasks', () => {
  expect(setUp().chikitsa.getVelocityStats()).toEqual({
    tasks: 0,
    successRate: null,
    medianMs: null,
    p90Ms: null,
    tasksPerHour: null,
  });
});

it('gives the median, p90 and pace, for all agents or one', () => {
  const clock = manualClock();
  const { chikitsa } = setUp({}, { clock });
  for (const minutes of [2, 4, 6, 8, 10]) {
    clock.advance(minutes * MINUTE);
    chikitsa.recordTaskOutcome({
      success: minutes < 10,
      durationMs: minutes * MINUTE,
      agentId: minutes < 5 ? 'a' : 'b',
    });
  }
  expect(chikitsa.getVelocityStats()).toEqual({
    tasks: 5,
    successRate: 0.8,
    medianMs: 6 * MINUTE,
    p90Ms: 9.2 * MINUTE,
    tasksPerHour: 10,
  });
  expect(chikitsa.getVelocityStats({ agentId: 'a' })).toMatchObject({ tasks: 2, tasksPerHour: 20 });
});

it('is not corrupted by bad durations or time that runs backwards', () => {
  const { chikitsa } = setUp();
  [Number.NaN, -5, Infinity].forEach((durationMs, index) => {
    chikitsa.recordTaskOutcome({ success: true, durationMs, timestamp: `2030-01-01T0${3 - index}:00:00Z` });
  });
  expect(chikitsa.getVelocityStats()).toMatchObject({ tasks: 3, medianMs: null, tasksPerHour: 1 });
  expect(() => chikitsa.recordTaskOutcome({ success: true, timestamp: 'noon' })).toThrow('timestamp');
});

it('keeps only the newest tasks', () => {
  const { chikitsa } = setUp({ maxTasks: 2 });
  for (const durationMs of [1000, 1, 3]) chikitsa.recordTaskOutcome({ success: true, durationMs });
  expect(chikitsa.getVelocityStats()).toMatchObject({ tasks: 2, medianMs: 2 });
});
