import { EventLog } from '@ojas/core';
import { expect, it } from 'vitest';
import { setUp, work } from '../pulse.fixture.js';

it("keeps the newest alerts of each type, beyond the log's own memory", () => {
  const { pulse, record } = setUp(
    { alerts: { retention: { cold_memories_detected: 2 } } },
    new EventLog({ maxEvents: 5 }),
  );
  pulse.recordContextBudgetUtilisation({ usedTokens: 6, budgetTokens: 10 });
  for (const cold of [1, 2, 3]) pulse.recordColdMemories({ cold, total: 9 });
  record(...work(20));
  expect(pulse.getEvents().map(({ seq }) => seq)).toEqual([1, 3, 4]);
  expect(pulse.getEvents({ limit: 1 }).map(({ seq }) => seq)).toEqual([4]);
  expect(pulse.getEvents({ limit: 0 })).toEqual([]);
  expect(pulse.assess().dimensions.eventsEmitted).toBe(4);
});
