import { describe, expect, it } from 'vitest';
import { assistant, jsonl, onlyRun, outline, read, user } from '../reading/read.fixture.js';
import { runUsage } from '../run/run-usage.js';
import { fromOpenAiMessages } from './openai-chat.js';

const LOOK = { id: 'a', function: { name: 'look', arguments: '{}' } };

describe('OpenAI chat', () => {
  it("keeps a row's indexes, label, model and usage", async () => {
    const run = await onlyRun({
      id: 7,
      model: 'small',
      success: false,
      usage: [{ step: 2, prompt_tokens: 30, completion_tokens: 4 }],
      messages: [
        { role: 'developer', content: 'Be brief.' },
        user([
          { type: 'text', text: 'What is this?' },
          { type: 'image_url', image_url: { url: 'data:…' } },
        ]),
        { role: 'assistant', name: 'guide', function_call: { name: 'look', arguments: '{}' } },
        { role: 'function', name: 'look', content: [{ type: 'file', name: 'buoy.txt' }] },
        { role: 'Critic', content: 'Too slow.' },
      ],
    });
    expect(run).toMatchObject({ id: '7', format: 'openai-chat', file: 'log', line: 1, success: false });
    expect(run.messages[2]).toMatchObject({ model: 'small', usage: { inputTokens: 30, outputTokens: 4 } });
    expect(outline(run)).toEqual([
      'system: Be brief.',
      'user: What is this?\n[image_url]',
      'guide:',
      'look({}): {"type":"file","name":"buoy.txt"}',
      'Critic: Too slow.',
    ]);
  });

  it('reads a role however it was typed, and a text part with no text', () => {
    const run = fromOpenAiMessages([{ role: ' User: ', content: [{ type: 'text', text: null }] }]);
    expect(outline(run)).toEqual(['user:']);
  });

  it.each([
    [{ toolCalls: [LOOK] }, { role: 'tool', toolCallId: 'a' }],
    [{ tool_calls: JSON.stringify([LOOK]) }, { role: 'tool', tool_call_id: 'a' }],
    [{ tool_calls: [LOOK] }, { role: 'observation' }],
  ])('pairs the call %j with its result', async (call, result) => {
    const messages = [
      { ...assistant(''), ...call },
      { ...result, content: 'A buoy.' },
    ];
    expect(outline(await onlyRun({ system: 'Look out.', messages }))).toEqual([
      'assistant:',
      'look({}): A buoy.',
    ]);
  });

  it('keeps the text that comes with a file', () => {
    const run = fromOpenAiMessages([user([{ type: 'document', file: 'log.txt', text: 'Calm seas.' }])]);
    expect(outline(run)).toEqual(['user: Calm seas.']);
  });

  it("reads a response merged into its request, and passes over a question's choices", async () => {
    const messages = [user('Tide?')];
    const merged = await onlyRun({ messages, choices: [{ message: assistant('High.') }] });
    expect(outline(merged)).toEqual(['user: Tide?', 'assistant: High.']);
    expect(outline(await onlyRun({ messages, choices: ['High', 'Low'] }))).toEqual(['user: Tide?']);
  });

  it('refuses the chunks of a stream, which would read as empty runs', async () => {
    const { runs, problems } = await read(jsonl({ choices: [{ delta: { content: 'Hi' } }] }));
    expect({ runs, problems }).toMatchObject({
      runs: [],
      problems: [{ message: expect.stringContaining('chunk') }],
    });
  });

  it('refuses usage that belongs to no turn', async () => {
    const { problems } = await read(
      jsonl({ messages: [user('Hi'), assistant('Yo')], usage: [{ step: 0, prompt_tokens: 1 }] }),
    );
    expect(problems[0]?.message).toContain('indexes an assistant message');
  });

  it.each([
    [{ role: 'user', parts: [{ text: 'Hi' }] }, '"parts"'],
    [assistant([{ type: 'tool-call', toolName: 'look' }]), '"tool_calls"'],
    [assistant([{ type: 'toolCall', name: 'look' }]), '"tool_calls"'],
    [{ ...assistant('Done.'), toolInvocations: [{ toolName: 'look' }] }, '"toolInvocations"'],
    [{ role: 'tool', tool_call_id: 'a', output: 'A buoy.' }, '"output"'],
    [{ content: 'Hi' }, '"role"'],
  ])("refuses another format's message rather than misread it", (message, cause) => {
    expect(() => fromOpenAiMessages([message])).toThrow(cause);
  });
});

describe('Anthropic', () => {
  const messages = [
    user('Open both locks.'),
    assistant([
      { type: 'thinking', thinking: 'Two calls.' },
      { type: 'text', text: 'Opening.' },
      { type: 'tool_use', id: 'a', name: 'open', input: { lock: 1 } },
      { type: 'tool_use', id: 'b', name: 'open', input: { lock: 2 } },
    ]),
    user([
      { type: 'tool_result', tool_use_id: 'b', content: 'Jammed', is_error: true },
      { type: 'tool_result', tool_use_id: 'a', content: [{ type: 'text', text: 'Open' }] },
      { type: 'text', text: 'Hurry.' },
    ]),
  ];
  const expected = [
    'user: Open both locks.',
    'assistant: Opening.',
    'open({"lock":2}) failed: Jammed',
    'open({"lock":1}): Open',
    'user: Hurry.',
  ];

  it('gives each result its own message, with or without a system prompt', async () => {
    const bare = await onlyRun(messages);
    expect(bare.format).toBe('anthropic');
    expect(outline(bare)).toEqual(expected);
    const system = [{ type: 'text', text: 'Keep the canal.' }];
    expect(outline(await onlyRun({ system, messages }))).toEqual(['system: Keep the canal.', ...expected]);
  });

  it("refuses another format's messages beside a system prompt", async () => {
    const { problems } = await read(
      jsonl({ system: 'Hi', messages: [{ role: 'user', parts: [{ text: 'Hi' }] }] }),
    );
    expect(problems[0]?.message).toContain('"parts"');
  });

  it('reads a tool that the server ran, and counts cached input', async () => {
    const content = [
      { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
      { type: 'web_search_tool_result', tool_use_id: 's', content: { type: 'web_search_tool_result_error' } },
      { type: 'text', text: 'No luck.' },
    ];
    const run = await onlyRun([
      { ...assistant(content), usage: { input_tokens: 2, cache_read_input_tokens: 50, output_tokens: 9 } },
    ]);
    expect(outline(run)).toEqual([
      'assistant:',
      expect.stringContaining('web_search({}) failed'),
      'assistant: No luck.',
    ]);
    expect(runUsage(run)).toMatchObject({ inputTokens: 52, cacheReadTokens: 50, outputTokens: 9 });
  });
});

describe('OpenAI Responses', () => {
  it('reads the history of the Agents SDK for JavaScript', async () => {
    const run = await onlyRun([
      { type: 'function_call', callId: 'a', name: 'sound', arguments: '{}' },
      { type: 'function_call', callId: 'b', name: 'chart', arguments: '{}' },
      { type: 'function_call_result', callId: 'b', output: { type: 'text', text: 'Reef' } },
    ]);
    expect(outline(run)).toEqual(['assistant:', 'sound({}): (no result)', 'chart({}): Reef']);
  });

  it('joins items into turns, whoever ran the tool', async () => {
    const run = await onlyRun([
      user([{ type: 'input_text', text: 'Depth?' }]),
      { type: 'reasoning', summary: [] },
      { type: 'message', ...assistant([{ type: 'output_text', text: 'Sounding.' }]) },
      { type: 'function_call', id: 'item', call_id: 'a', name: 'sound', arguments: '{}' },
      { type: 'function_call_output', call_id: 'a', output: [{ type: 'input_text', text: '12 m' }] },
      { type: 'mcp_call', id: 'm', name: 'chart', arguments: '{}', error: 'Offline' },
      { type: 'web_search_call', id: 'w', status: 'completed', action: { query: 'depth' } },
    ]);
    expect(run.format).toBe('openai-responses');
    expect(outline(run)).toEqual([
      'user: Depth?',
      'assistant: Sounding.',
      'sound({}): 12 m',
      'assistant:',
      'chart({}) failed: Offline',
      'assistant:',
      'web_search({"query":"depth"}):',
    ]);
  });
});
