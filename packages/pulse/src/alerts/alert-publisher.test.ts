import { expect, it } from 'vitest';
import { failed, setUp, times } from '../pulse.fixture.js';

const loopsInRuns = (runs: number, failures: number) =>
  times(runs, (run) => times(failures, () => failed(`tool ${run}`, {}, 'refused', { runId: `${run}` })));

it('holds back alerts over the limit, counts them, and still decides', () => {
  const { pulse, record, clock } = setUp({ alerts: { maxPerMinute: { loop_detected: 2 } } });
  expect(record(...loopsInRuns(10, 2)).filter((action) => action === 'nudge')).toHaveLength(10);
  expect(pulse.getEvents({ eventType: 'loop_detected' })).toHaveLength(2);
  clock.advance(60_000);
  pulse.tick();
  expect(pulse.getEvents({ eventType: 'alerts_suppressed' }).map(({ details }) => details.count)).toEqual([
    1, 7,
  ]);
});

it('never holds back a stop', () => {
  const { pulse, record } = setUp({ alerts: { maxPerMinute: { default: 1 } } });
  record(...loopsInRuns(5, 4));
  expect(pulse.getEvents({ eventType: 'loop_detected', minSeverity: 'high' })).toHaveLength(5);
});

it('is not left muted by a clock that ran backwards', () => {
  const { pulse, clock } = setUp({ alerts: { maxPerMinute: { default: 1 } } });
  pulse.recordColdMemories({ cold: 1, total: 9 });
  clock.advance(-500_000);
  pulse.recordColdMemories({ cold: 2, total: 9 });
  expect(pulse.getEvents({ eventType: 'cold_memories_detected' })).toHaveLength(2);
});
