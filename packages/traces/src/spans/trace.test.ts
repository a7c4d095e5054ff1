import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { onlyRun, outline, user } from '../reading/read.fixture.js';
import { runUsage } from '../run/run-usage.js';
import { toTraces } from '../run/to-traces.js';
import { keyValues, operation, otlp, span, tokens } from './spans.fixture.js';

const chat = operation('chat');
const tool = (name: string) => ({ ...operation('execute_tool'), 'gen_ai.tool.name': name });

describe('GenAI spans', () => {
  const ask = { role: 'user', parts: [{ type: 'text', content: 'Tide?' }] };
  const call = {
    role: 'assistant',
    parts: [{ type: 'tool_call', id: 'a', name: 'tide', arguments: { at: 6 } }],
  };
  const answer = { role: 'tool', parts: [{ type: 'tool_call_response', id: 'a', response: 'Low' }] };
  const system = { 'gen_ai.system_instructions': [{ type: 'text', content: 'Be brief.' }] };
  const spans = [
    span('agent', [0, 9], { ...operation('invoke_agent'), 'gen_ai.agent.name': 'pilot', ...tokens(50, 7) }),
    span('agent/outer', [1, 4], { 'gen_ai.request.model': 'small', ...tokens(20, 4) }),
    span('outer/middle', [1, 4], { ...operation('generate_content'), ...tokens(20, 4) }),
    span('middle/http', [1, 2], {}),
    span('http/inner', [1, 2], {
      ...chat,
      ...system,
      'gen_ai.input.messages': [ask],
      'gen_ai.output.messages': [call],
    }),
    span('middle/tool', [2, 4], { ...tool('tide'), 'gen_ai.tool.call.id': 'a' }),
    span('agent/embed', [4, 5], { ...operation('embeddings'), ...tokens(900, 0) }),
    span('agent/last', [5, 8], {
      ...chat,
      ...system,
      ...tokens(30, 3),
      'gen_ai.input.messages': [ask, call, answer],
      'gen_ai.output.messages': [{ role: 'assistant', parts: [{ type: 'text', content: 'Low.' }] }],
    }),
  ];

  it('counts each call once, in whatever order and batches the spans come, even twice', async () => {
    const property = fc.asyncProperty(
      fc.shuffledSubarray(spans, { minLength: spans.length }),
      async (shuffled) => {
        const run = await onlyRun(...shuffled.map((one) => otlp(one)), otlp(shuffled[0]));
        expect(run).toMatchObject({ id: 't1', format: 'otel-genai' });
        expect(outline(run)).toEqual([
          'system: Be brief.',
          'user: Tide?',
          'pilot:',
          'tide({"at":6}): Low',
          'pilot: Low.',
        ]);
        expect(runUsage(run)).toMatchObject({ inputTokens: 50, outputTokens: 7 });
        expect(toTraces(run).slice(2, 4)).toMatchObject([
          { model: 'small', durationMs: 1000, timestamp: '2027-01-15T08:00:02.000Z' },
          { agentId: 'pilot', durationMs: 2000 },
        ]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it('reads the older numbered attributes, in the order of their numbers', async () => {
    const run = await onlyRun(
      otlp(
        span('a', [0, 1], {
          'llm.request.type': 'chat',
          'gen_ai.prompt.10.role': 'user',
          'gen_ai.prompt.10.content': 'Second',
          'gen_ai.prompt.2.role': 'user',
          'gen_ai.prompt.2.content': 'First',
          'gen_ai.completion.0.tool_calls.0.name': 'tide',
          'gen_ai.completion.0.tool_calls.0.arguments': '{}',
          'gen_ai.usage.prompt_tokens': 5,
          'gen_ai.usage.cache_read_input_tokens': 80,
        }),
      ),
    );
    expect(outline(run)).toEqual(['user: First', 'user: Second', 'assistant:', 'tide({}): (no result)']);
    expect(runUsage(run)).toMatchObject({ inputTokens: 85, cacheReadTokens: 80 });
  });

  it('reads messages from span events and from log records', async () => {
    const events = [
      { name: 'gen_ai.user.message', attributes: keyValues({ 'gen_ai.event.content': { content: 'Hi' } }) },
    ];
    const body = {
      kvlistValue: {
        values: [{ key: 'message', value: { kvlistValue: { values: keyValues({ content: 'Ahoy' }) } } }],
      },
    };
    const logRecords = [{ traceId: 't1', spanId: 'a', eventName: 'gen_ai.choice', body }];
    const run = await onlyRun(
      { resourceLogs: [{ scopeLogs: [{ logRecords }] }] },
      otlp(span('a', [0, 1], chat, { events })),
    );
    expect(outline(run)).toEqual(['user: Hi', 'assistant: Ahoy']);
  });

  it('counts calls and failures when no content was captured', async () => {
    const status = { code: 2, message: 'Refused' };
    const run = await onlyRun(
      otlp(
        span('a', [0, 1], { ...chat, ...tokens(5, 1) }),
        span('b', [1, 4], tool('delegate')),
        span('b/c', [2, 3], { ...chat, ...tokens(7, 1), 'gen_ai.agent.name': 'mate' }),
        span('d', [4, 5], tool('tide'), { status }),
        span('d/e', [4, 5], tool('tide'), { status }),
        span('f', [5, 6], { ...chat, 'error.type': 'timeout' }),
      ),
    );
    expect(outline(run)).toEqual([
      'assistant:',
      'mate:',
      'delegate():',
      'tide() failed: Refused',
      'assistant failed: timeout',
    ]);
    expect(toTraces(run)[2]?.agentId).toBe('assistant');
    expect(runUsage(run).inputTokens).toBe(12);
  });

  it("uses an agent's own span where its calls were not recorded", async () => {
    const agent = { ...operation('invoke_agent'), ...tokens(9, 2), 'gen_ai.input.messages': [user('Hi')] };
    expect(runUsage(await onlyRun(otlp(span('a', [0, 1], agent))))).toMatchObject({
      inputTokens: 9,
      estimated: false,
    });
  });

  it('keeps the calls of spans whose parents form a circle', async () => {
    const run = await onlyRun(
      otlp(
        span('b/a', [0, 1], { ...chat, ...tokens(5, 1) }),
        span('a/b', [0, 1], { ...chat, ...tokens(5, 1) }),
      ),
    );
    expect(runUsage(run).inputTokens).toBe(10);
  });
});

describe('OpenInference spans', () => {
  const llm = (id?: string) => ({
    'openinference.span.kind': 'LLM',
    'llm.input_messages.0.message.role': 'user',
    'llm.input_messages.0.message.contents.0.message_content.type': 'text',
    'llm.input_messages.0.message.contents.0.message_content.text': 'Tide?',
    'llm.output_messages.0.message.role': 'assistant',
    'llm.output_messages.0.message.tool_calls.0.tool_call.function.name': 'tide',
    'llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments': id ? '{"at":6}' : '{"at": 6}',
    ...(id && { 'llm.output_messages.0.message.tool_calls.0.tool_call.id': id }),
    'llm.token_count.prompt': 20,
  });

  it('merges two unlinked records of one call, with the root span absent', async () => {
    const run = await onlyRun(
      otlp(
        span('root/chain', [0, 5], { ...llm(), 'openinference.span.kind': 'CHAIN' }),
        span('chain/framework', [0, 3], llm()),
        span('elsewhere/client', [1, 2], llm('a')),
        span('root/tide', [5, 6], {
          'openinference.span.kind': 'TOOL',
          'input.value': "{'at': 6}",
          'output.value': 'Low',
        }),
        span('root/search', [6, 7], {
          'openinference.span.kind': 'RETRIEVER',
          'retrieval.documents.0.document.content': 'Chart',
        }),
      ),
    );
    expect(run.format).toBe('openinference');
    expect(outline(run)).toEqual(['user: Tide?', 'assistant:', 'tide({"at":6}): Low', 'search(): Chart']);
    expect(runUsage(run).inputTokens).toBe(20);
  });

  it('keeps parallel samples that happen to agree', async () => {
    const run = await onlyRun(
      otlp(span('a', [0, 3], llm(), { name: 'chat' }), span('b', [1, 2], llm(), { name: 'chat' })),
    );
    expect(runUsage(run).inputTokens).toBe(40);
  });

  it('knows a turn with no call id when it comes back with one', async () => {
    const next = {
      'openinference.span.kind': 'LLM',
      'input.value': {
        messages: [
          user('Tide?'),
          { role: 'assistant', tool_calls: [{ id: 'a', function: { name: 'tide', arguments: '{"at":6}' } }] },
          { role: 'tool', tool_call_id: 'a', content: 'Low' },
        ],
      },
      'output.value': 'Low.',
    };
    const executed = { 'openinference.span.kind': 'TOOL', 'output.value': 'Low' };
    const run = await onlyRun(
      otlp(span('a', [0, 1], llm()), span('tide', [1, 2], executed), span('b', [2, 3], next)),
    );
    expect(outline(run)).toEqual(['user: Tide?', 'assistant:', 'tide({"at": 6}): Low', 'assistant: Low.']);
  });
});
