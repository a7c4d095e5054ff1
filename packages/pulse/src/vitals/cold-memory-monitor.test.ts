import { expect, it } from 'vitest';
import { setUp } from '../pulse.fixture.js';

it('reports a count only when it changes', () => {
  const { pulse } = setUp();
  for (const cold of [0, 3, 3, 8]) pulse.recordColdMemories({ cold, total: 10 });
  expect(
    pulse
      .getEvents({ eventType: 'cold_memories_detected' })
      .map(({ details, severity }) => [details.cold, severity]),
  ).toEqual([
    [3, 'info'],
    [8, 'low'],
  ]);
  expect(() => pulse.recordColdMemories({ cold: 2, total: 1 })).toThrow(/more cold memories than its total/);
});
