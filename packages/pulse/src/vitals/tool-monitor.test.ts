import { expect, it } from 'vitest';
import { ok, setUp, times } from '../pulse.fixture.js';

function alertsFor(outcomes: string) {
  const { pulse, record } = setUp();
  record(
    ...times(outcomes.length, (i) =>
      ok('api', i, `${outcomes[i] === '.' ? 'answer' : 'timeout'} ${i}`, {
        success: outcomes[i] === '.',
        agentId: `agent ${i}`,
      }),
    ),
  );
  return pulse.getEvents().map(({ eventType }) => eventType);
}

it.each([
  ['....x.......x.......', []],
  ['....xxx.............', []],
  ['x.x..x.x..x.x..x.x..x.x', ['tool_flaky']],
  ['.....xxxxxxxxxxxx.xxxxx', ['tool_degraded']],
  [`xxxxx${'.'.repeat(20)}xxxxxxx`, ['tool_degraded', 'tool_degraded']],
])('reads %s as %j', (outcomes, expected) => {
  expect(alertsFor(outcomes)).toEqual(expected);
});

it('does not blame a shell for the changing errors of the work done in it', () => {
  const { pulse, record } = setUp();
  record(
    ...times(9, (i) => [
      ok('bash', `edit ${i}`, ''),
      ok('bash', 'make', `bad line ${i}`, { success: false }),
    ]),
  );
  expect(pulse.getEvents()).toEqual([]);
});
