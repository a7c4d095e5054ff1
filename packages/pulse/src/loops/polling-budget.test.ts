import { expect, it } from 'vitest';
import { ok, reply, setUp, times } from '../pulse.fixture.js';

const poll = (rest = {}) => ok('job_status', 7, 'running', rest);

it('lets a job be polled until it is done', () => {
  const { pulse, record } = setUp();
  expect(
    new Set(record(...times(4, () => poll({ tokensUsed: 150_000 })), ok('job_status', 7, 'done'))),
  ).toEqual(new Set(['continue']));
  expect(pulse.getEvents()).toEqual([]);
});

it('counts sleeps and remarks as part of the wait', () => {
  const turn = [
    ok('job_status', 7, { id: 7, name: 'x'.repeat(200), state: 'IN_PROGRESS' }),
    reply('Still going, so I will wait.'),
    ok('sleep', 5, ''),
  ];
  expect(new Set(setUp().record(...times(15, () => turn)))).toEqual(new Set(['continue']));
});

it('nudges once at half of the time budget and stops at all of it', () => {
  const { clock, decide } = setUp({ loops: { polling: { maxWaitMs: 40_000 } } });
  const decisions = Array.from({ length: 5 }, () => {
    clock.advance(10_000);
    return decide(poll())[0];
  });
  expect(decisions.map((decision) => decision?.action)).toEqual([
    'continue',
    'continue',
    'nudge',
    'continue',
    'stop',
  ]);
  expect(decisions[4]).toMatchObject({
    rule: 'polling_budget',
    message: expect.stringContaining('40 of 40 seconds'),
  });
});

it('stops at the token budget, and at the call budget when nothing else is known', () => {
  expect(
    setUp({ loops: { polling: { maxTokens: 300 } } })
      .record(...times(9, () => poll({ tokensUsed: 100 })))
      .indexOf('stop'),
  ).toBe(3);
  expect(
    setUp()
      .record(...times(200, () => poll()))
      .indexOf('stop'),
  ).toBe(100);
});

it('starts afresh when the answer changes', () => {
  const traces = times(30, (i) => ok('job_status', 7, `running, ${Math.floor(i / 3)}0% done`));
  expect(setUp({ loops: { polling: { maxCalls: 8 } } }).record(...traces)).not.toContain('nudge');
});

it('treats a named tool as a poll whatever it says, and "nothing running" as no poll', () => {
  expect(
    setUp({ loops: { polling: { tools: ['get_log'] } } }).record(
      ...times(20, () => ok('get_log', {}, 'no new output')),
    ),
  ).not.toContain('nudge');
  expect(setUp().record(...times(6, () => ok('jobs', {}, 'nothing running')))).toContain('stop');
});

it.each([
  { done: false },
  { StackStatus: 'CREATE_IN_PROGRESS' },
  { status: 'InProgress' },
  { phase: 'ContainerCreating' },
  { state: 'scheduled' },
  'Initializing...',
  'The job is not finished yet.',
])('knows %j for a poll', (answer) => {
  expect(new Set(setUp().record(...times(20, () => ok('job', 7, answer))))).toEqual(new Set(['continue']));
});

it('takes an hourly check for a fresh attempt, unless the budget expects such pauses', () => {
  const hourly = ({ clock, record }: ReturnType<typeof setUp>) =>
    times(5, () => poll()).flatMap((trace) => {
      clock.advance(3_600_000);
      return record(trace);
    });
  expect(new Set(hourly(setUp()))).toEqual(new Set(['continue']));
  expect(hourly(setUp({ loops: { polling: { maxWaitMs: 4 * 3_600_000 } } })).at(-1)).toBe('stop');
});
