import { expect, it } from 'vitest';
import { assistant, jsonl, onlyRun, outline, read, user } from '../reading/read.fixture.js';
import { runUsage } from '../run/run-usage.js';

const said = (content: unknown, extra = {}) => ({
  type: 'user',
  sessionId: 's1',
  message: user(content),
  ...extra,
});
const wrote = (id: string, block: unknown, outputTokens: number, extra = {}) => ({
  type: 'assistant',
  sessionId: 's1',
  message: {
    ...assistant([block]),
    id,
    usage: { input_tokens: 1, cache_read_input_tokens: 99, output_tokens: outputTokens },
  },
  ...extra,
});
const text = (value: string) => ({ type: 'text', text: value });
const use = (id: string) => ({ type: 'tool_use', id, name: 'Read', input: {} });
const got = (id: string, content: string, is_error?: boolean) =>
  said([{ type: 'tool_result', tool_use_id: id, content, is_error }]);

it('joins the lines of one message, and counts its usage once', async () => {
  const run = await onlyRun(
    { type: 'summary', summary: 'Logs' },
    { type: 'queue-operation', sessionId: 's1' },
    said('Read the logs.', { uuid: 'u1' }),
    said('Read the logs.', { uuid: 'u1' }),
    wrote('m1', text('Reading.'), 1),
    wrote('m1', use('a'), 1),
    got('a', 'first'),
    wrote('m1', use('b'), 40),
    got('b', 'Gone', true),
    wrote('m2', text('API Error'), 2, { isApiErrorMessage: true }),
  );
  expect(run).toMatchObject({ id: 's1', format: 'claude-code' });
  expect(outline(run)).toEqual([
    'user: Read the logs.',
    'assistant: Reading.',
    'Read({}): first',
    'Read({}) failed: Gone',
    'assistant failed: API Error',
  ]);
  expect(runUsage(run)).toMatchObject({ inputTokens: 200, cacheReadTokens: 198, outputTokens: 42 });
});

it("names a side chain as its own agent, and a subagent's file apart from its parent", async () => {
  const side = wrote('m2', text('Found it.'), 1, { isSidechain: true, agentId: 'x9' });
  const whole = await onlyRun(wrote('m1', text('Delegating.'), 1), side);
  expect(whole.id).toBe('s1');
  expect(outline(whole)).toEqual(['assistant: Delegating.', 'subagent-x9: Found it.']);
  expect((await onlyRun(side)).id).toBe('s1/subagent-x9');
});

it('says so when more sessions are interleaved than it may hold open', async () => {
  const lines = jsonl(said('1'), said('2', { sessionId: 's2' }), said('3'));
  expect(await read(lines)).toMatchObject({ ids: ['s1', 's2'], problems: [] });
  expect(await read(lines, { maxOpenRuns: 1 })).toMatchObject({
    ids: ['s1', 's2', 's1'],
    problems: [{ line: 3, message: expect.stringContaining('"s1" is split in two') }],
  });
});
