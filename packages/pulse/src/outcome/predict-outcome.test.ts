import type { AgentTrace } from '@ojas/core';
import { expect, it } from 'vitest';
import { failed, ok, prompt, reply, setUp, times, work } from '../pulse.fixture.js';

function predict(...traces: AgentTrace[]) {
  const { pulse, record } = setUp();
  record(...traces);
  return pulse.predictOutcome();
}
const chance = (...traces: AgentTrace[]) => predict(...traces).value ?? Number.NaN;

const request = prompt('Send the report to Ana.');
const lookUp = ok('get_report', {}, 'report text');

it('is unknown until the agent has taken a step', () => {
  expect(predict()).toMatchObject({
    value: null,
    reasons: [],
    basis: expect.stringContaining('Too little data'),
  });
  expect(predict(request).value).toBeNull();
});

it('stays good through long, healthy work with only tool traces', () => {
  expect(chance(...work(5))).toBeGreaterThan(0.65);
  expect(chance(...work(2000))).toBeGreaterThan(0.6);
});

it('falls with each failure in a string, and recovers with good work', () => {
  const failures = times(8, (i) => failed('read', `lost ${i}`, 'timeout'));
  const chances = failures.map((_, count) => chance(...work(5), ...failures.slice(0, count + 1)));
  expect(chances).toEqual([...new Set(chances)].sort((a, b) => b - a));
  expect(chances.at(-1)).toBeLessThan(0.3);
  expect(chance(...failures, ...work(40))).toBeGreaterThan(0.6);
});

it('falls in a loop of successful calls, but not while a job is polled', () => {
  expect(chance(...times(12, () => ok('get_log', {}, 'no new output')))).toBeLessThan(0.55);
  expect(chance(...times(12, () => ok('job_status', 7, 'running')))).toBeGreaterThan(0.65);
});

it('does not call a run unfinished while it is still calling tools', () => {
  expect(predict(request, reply('I will fetch the report.', { input: 'get_report' })).reasons).toEqual([]);
  expect(predict(request, reply('I will fetch the report.'), lookUp).reasons).toEqual([]);
});

it.each([
  ['I cannot reach her.', /could not be done/],
  ['Please provide her address.', /back to the user/],
  ['Now I will send it.', /announces work/],
  ['Here it is.', /only looked/],
])('explains a failure with no error and no repeat: %s', (ending, reason) => {
  const finished = chance(request, lookUp, ok('send', { to: 'Ana' }, 'sent'), reply('Ana has the report.'));
  const { value, reasons } = predict(request, lookUp, reply(ending));
  expect(value).toBeLessThan(finished);
  expect(reasons.join(' ')).toMatch(reason);
});

it('judges the latest run over all its agents, or the one that is named', () => {
  const { pulse, record } = setUp();
  record(
    ...times(6, (i) => failed('f', i, 'no', { runId: 'bad', agentId: `agent ${i}` })),
    ...work(3, { runId: 'good' }),
  );
  expect(pulse.predictOutcome().value).toBeGreaterThan(0.6);
  expect(pulse.predictOutcome({ runId: 'bad' }).value).toBeLessThan(0.3);
  expect(pulse.predictOutcome({ runId: 'unheard of' }).value).toBeNull();
});
