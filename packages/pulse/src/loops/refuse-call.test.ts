import { expect, it } from 'vitest';
import { failed, ok, prompt, setUp, times } from '../pulse.fixture.js';

const call = { action: 'fetch', input: { url: '/a', retries: 1 } };

function denied() {
  const world = setUp();
  world.record(...times(3, () => failed(call.action, call.input, 'refused')));
  return world;
}

it('refuses the looping call and no other', () => {
  const { pulse } = denied();
  expect(pulse.checkCall({ ...call, input: { url: '/b' } })).toEqual({ action: 'continue' });
  expect(pulse.checkCall({ ...call, runId: 'other' })).toEqual({ action: 'continue' });
  expect(pulse.checkCall({ ...call, input: '{ "retries": 1, "url": "/a" }' })).toMatchObject({
    action: 'deny',
    rule: 'repeated_failure',
  });
  expect(pulse.getEvents({ eventType: 'call_denied' })).toHaveLength(1);
});

it('allows a call that has only been nudged', () => {
  const { pulse, record } = setUp();
  record(...times(2, () => failed(call.action, call.input, 'refused')));
  expect(pulse.checkCall(call).action).toBe('continue');
});

it('stops an agent that keeps asking, and logs the stop once', () => {
  const { pulse } = denied();
  expect([1, 2, 3].map(() => pulse.checkCall(call).action)).toEqual(['deny', 'stop', 'stop']);
  expect(pulse.getEvents({ eventType: 'loop_detected', minSeverity: 'high' })).toHaveLength(1);
});

it('is not fooled when the host records the refusal as the result', () => {
  const { pulse, record } = denied();
  pulse.checkCall(call);
  record(ok(call.action, call.input, 'This call was refused.'));
  expect(pulse.checkCall(call).action).toBe('stop');
});

it('lifts the denial after other work, a new instruction or a long pause', () => {
  const [worked, told, rested] = [denied(), denied(), denied()];
  worked.record(ok('restart', {}, 'restarted'));
  told.record(prompt('The server is back.'));
  rested.clock.advance(31 * 60_000);
  expect([worked, told, rested].map(({ pulse }) => pulse.checkCall(call).action)).toEqual([
    'continue',
    'continue',
    'continue',
  ]);
});
