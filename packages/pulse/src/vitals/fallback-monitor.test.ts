import { expect, it } from 'vitest';
import { ok, setUp, times, work } from '../pulse.fixture.js';

it('tolerates an odd fallback, and reports a habit once', () => {
  const { pulse, record } = setUp({ fallbacks: { names: ['small-model'] } });
  record(...times(100, (i) => ok(i % 10 === 0 ? 'search_fallback' : 'search', i, i)));
  expect(pulse.getEvents()).toEqual([]);
  record(...work(30, { model: 'small-model' }));
  expect(pulse.getEvents()).toMatchObject([
    { eventType: 'fallback_overused', details: { fallbacks: 6, steps: 20 } },
  ]);
  record(...work(20, { runId: 'next' }));
  expect(pulse.assess().dimensions.activeAlerts).toBe(0);
});
