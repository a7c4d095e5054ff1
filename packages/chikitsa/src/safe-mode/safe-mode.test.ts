import { expect, it } from 'vitest';
import { failure, setUp, spyExecutor } from '../chikitsa.fixture.js';
import { createSafeModeExecutor } from '../executors/safe-mode.js';

it('records its start once, and who ended it', () => {
  const { chikitsa, log } = setUp();
  const exit = { by: 'operator', reason: 'The source was removed.' };
  expect([
    chikitsa.exitSafeMode(exit),
    chikitsa.enterSafeMode('A leak.'),
    chikitsa.enterSafeMode('Again.'),
  ]).toEqual([false, true, false]);
  expect([chikitsa.isSafeMode(), chikitsa.exitSafeMode(exit), chikitsa.isSafeMode()]).toEqual([
    true,
    true,
    false,
  ]);
  expect(log.getEvents()).toMatchObject([
    { details: { reason: 'A leak.' } },
    { eventType: 'safe_mode_exited', details: exit, causes: [1] },
  ]);
});

it('stays on unless the call says who and why', () => {
  const { chikitsa } = setUp();
  chikitsa.enterSafeMode('A leak.');
  expect(() => chikitsa.exitSafeMode({ by: ' ', reason: 'Fine now.' })).toThrow('by must not be blank');
  expect(chikitsa.isSafeMode()).toBe(true);
});

it.each([
  [true, 'verified'],
  [false, 'rolled-back'],
])('outlasts the repair that began it, when the check gives %s', async (passes, status) => {
  const { chikitsa, diagnose } = setUp();
  const protocol = diagnose(failure('prompt_injection_quarantined', { severity: 'high' }));
  const executors = [createSafeModeExecutor(chikitsa), spyExecutor('context_reset')];
  expect((await chikitsa.repair(protocol, { executors, verifier: () => passes })).status).toBe(status);
  expect(chikitsa.isSafeMode()).toBe(true);
});
