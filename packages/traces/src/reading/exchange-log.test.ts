import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fromOpenAiMessages } from '../formats/openai-chat.js';
import { runUsage } from '../run/run-usage.js';
import { assistant, calling, jsonl, onlyRun, outline, read, result, user } from './read.fixture.js';

const chat = (messages: unknown[], message: unknown) => ({
  request: { messages },
  response: { choices: [{ message }], usage: { prompt_tokens: 10, completion_tokens: 1 } },
});

/** A conversation that repeats itself as far as it can: the same call, result, answer and prompt. */
function conversation(name: string, usesTool: boolean[]) {
  const messages: unknown[] = [user(name)];
  for (const [at, tool] of usesTool.entries()) {
    messages.push(
      ...(tool
        ? [calling([`${name}${at}`, 'poll']), result(`${name}${at}`, 'busy')]
        : [assistant('More?'), user('Yes')]),
    );
  }
  return [...messages, assistant('Done.')];
}

function exchangesOf(messages: unknown[], keptMessages: number) {
  return messages.flatMap((message, at) =>
    at % 2 === 1 ? [chat([messages[0], ...messages.slice(1, at).slice(-keptMessages)], message)] : [],
  );
}

it('rebuilds interleaved conversations, with whole or trimmed histories', async () => {
  const turns = fc.array(fc.boolean(), { maxLength: 6 });
  const property = fc.asyncProperty(turns, turns, fc.constantFrom(2, 4, 99), async (one, two, kept) => {
    const originals = [conversation('a', one), conversation('b', two)];
    const log = originals
      .flatMap((messages) => [...exchangesOf(messages, kept).entries()])
      .sort(([a], [b]) => a - b)
      .map(([, exchange]) => exchange);
    const { runs } = await read(jsonl(...log));
    expect(runs.map(outline)).toEqual(originals.map((messages) => outline(fromOpenAiMessages(messages))));
    expect(runs.map((run) => runUsage(run).outputTokens)).toEqual([one.length + 1, two.length + 1]);
  });
  await fc.assert(property, { seed: 1 });
});

it('keeps two trials of one prompt apart, and a retry with its failure', async () => {
  const failure = { request: { messages: [user('Go')] }, response: { error: { message: 'Overloaded' } } };
  const { runs } = await read(
    jsonl(failure, chat([user('Go')], assistant('One')), chat([user('Go')], assistant('Two'))),
  );
  expect(runs.map(outline)).toEqual([
    ['user: Go', 'assistant failed: Overloaded', 'assistant: One'],
    ['user: Go', 'assistant: Two'],
  ]);
});

it('follows a history whose last answer was rewritten', async () => {
  const run = await onlyRun(
    chat([user('Go')], assistant('Hmm. Gone.')),
    chat([user('Go'), assistant('Gone.'), user('Good')], assistant('Bye')),
  );
  expect(outline(run).slice(-2)).toEqual(['user: Good', 'assistant: Bye']);
});

it('reads Anthropic exchanges, with bodies logged as strings', async () => {
  const reply = (content: unknown[], input_tokens: number) => ({
    type: 'message',
    ...assistant(content),
    usage: { input_tokens, output_tokens: 5 },
  });
  const use = { type: 'tool_use', id: 'a', name: 'tide', input: {} };
  const history = [
    user('Tide?'),
    assistant([use]),
    user([{ type: 'tool_result', tool_use_id: 'a', content: 'Low' }]),
  ];
  const run = await onlyRun([
    { request: { system: 'Be brief.', messages: history.slice(0, 1) }, response: reply([use], 20) },
    {
      request: { body: JSON.stringify({ system: 'Be brief.', messages: history }) },
      response: { body: JSON.stringify(reply([{ type: 'text', text: 'Low.' }], 30)) },
    },
  ]);
  expect(run.format).toBe('anthropic');
  expect(outline(run)).toEqual([
    'system: Be brief.',
    'user: Tide?',
    'assistant:',
    'tide({}): Low',
    'assistant: Low.',
  ]);
  expect(runUsage(run)).toMatchObject({ inputTokens: 50, outputTokens: 10 });
});

it('follows previous_response_id, where each request holds only what is new', async () => {
  const step = (id: string, previous_response_id: string | null, input: unknown, item: unknown) => ({
    request: { instructions: 'Be brief.', input, previous_response_id },
    response: { id, output: [item], error: null, usage: { input_tokens: 0, output_tokens: 0 } },
  });
  const run = await onlyRun(
    step('r1', null, 'Again', { type: 'function_call', call_id: 'a', name: 'tide', arguments: '{}' }),
    step('r2', 'r1', [{ type: 'function_call_output', call_id: 'a', output: 'Low' }], assistant('Low.')),
    step('r3', 'r2', 'Again', assistant('Low.')),
  );
  expect(outline(run)).toEqual([
    'system: Be brief.',
    'user: Again',
    'assistant:',
    'tide({}): Low',
    'assistant: Low.',
    'user: Again',
    'assistant: Low.',
  ]);
  expect(runUsage(run)).toMatchObject({ inputTokens: 0, estimated: false });
});

it('reports a response that is a raw event stream', async () => {
  const { problems } = await read(jsonl({ request: { messages: [user('Go')] }, response: 'data: {}' }));
  expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining('whole JSON response') }]);
});
