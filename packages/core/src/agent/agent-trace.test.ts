import { expect, it } from 'vitest';
import { EventLog } from '../events/index.js';
import { sequentialIds } from '../time/index.js';
import { logTrace, parseTrace } from './index.js';

const parse = (fields: object) =>
  parseTrace(
    { action: 'search', success: true, ...fields },
    { agentId: 'main', clock: () => 5, ids: sequentialIds() },
  );

it('fills in what the caller left out', () => {
  expect(parse({ input: { q: 1 } })).toEqual({
    id: 'id-1',
    agentId: 'main',
    action: 'search',
    kind: 'tool',
    input: '{"q":1}',
    output: '',
    success: true,
    atMs: 5,
  });
});

it.each([Number.NaN, -1, Infinity, '3'])('takes the duration %s as unknown', (durationMs) => {
  expect(parse({ durationMs }).durationMs).toBeUndefined();
});

it.each([
  { tokensUsed: Number.NaN },
  { inputTokens: -1 },
  { outputTokens: Infinity },
  { usage: { input_tokens: -1 } },
  { timestamp: 'noon' },
])('refuses %o, naming the trace', (fault) => {
  expect(() => parse({ id: 't7', ...fault })).toThrow(/^Trace "t7": /);
});

it('logs only the start of a long output', () => {
  const { details } = logTrace(new EventLog(), parse({ output: 'word '.repeat(1000) }), 'test');
  expect(details.output).toMatch(/^(word ){47}word…$/);
});

it('records a trace whose output cannot be read', () => {
  const trace = {
    action: 'search',
    success: true,
    get output() {
      throw new Error('gone');
    },
  };
  expect(parseTrace(trace, { agentId: 'a', clock: () => 0, ids: sequentialIds() }).output).toBe(
    '[unreadable]',
  );
});
