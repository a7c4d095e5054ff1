import { expect, it } from 'vitest';
import { setUp } from '../pulse.fixture.js';

function marksReached(percents: number[], agentOf = (_index: number) => 'agent') {
  const { pulse } = setUp();
  percents.forEach((usedTokens, index) =>
    pulse.recordContextBudgetUtilisation({ usedTokens, budgetTokens: 100, agentId: agentOf(index) }),
  );
  return pulse.getEvents({ eventType: 'context_budget_reached' }).map(({ details }) => details.threshold);
}

it('latches each mark once, however the reading hovers', () => {
  expect(marksReached([10, 50, 49, 51, 75, 74, 76, 90, 89, 95, 94, 120])).toEqual([0.5, 0.75, 0.9, 0.95]);
});

it('names the highest mark of a leap, and re-arms after a compaction', () => {
  expect(marksReached([96, 55, 60, 80, 20, 50])).toEqual([0.95, 0.75, 0.5]);
});

it('latches for each agent apart', () => {
  expect(marksReached([60, 60], String)).toEqual([0.5, 0.5]);
});

it('refuses a reading that is not a number', () => {
  expect(() => marksReached([Number.NaN])).toThrow(/usedTokens must be a finite number of at least 0/);
});
