import { describe, expect, it } from 'vitest';
import { readUsage } from './usage.js';

const [fresh, read, write, input] = [5, 128_955, 1253, 130_213];

describe('readUsage', () => {
  it.each(
    Object.entries({
      Anthropic: { input_tokens: fresh, cache_read_input_tokens: read, cache_creation_input_tokens: write },
      Bedrock: { inputTokens: fresh, cacheReadInputTokens: read, cacheWriteInputTokens: write },
      'OpenAI chat': {
        prompt_tokens: input,
        prompt_tokens_details: { cached_tokens: read, cache_write_tokens: write },
      },
      'OpenAI Responses': {
        input_tokens: input,
        input_tokens_details: { cached_tokens: read, cache_write_tokens: write },
      },
      'OpenAI Agents': {
        inputTokens: input,
        inputTokensDetails: [{ cached_tokens: read - 1, cache_write_tokens: write }, { cached_tokens: 1 }],
      },
      'a gateway': {
        prompt_tokens: input,
        cache_read_input_tokens: read,
        cache_creation_input_tokens: write,
      },
      LangChain: { input_tokens: input, input_token_details: { cache_read: read, cache_creation: write } },
      'the AI SDK': {
        inputTokens: input,
        inputTokenDetails: { cacheReadTokens: read, cacheWriteTokens: write },
      },
      'an AI SDK provider': { inputTokens: { total: input, cacheRead: read, cacheWrite: write } },
      'inclusive names with exclusive counts': {
        inputTokens: fresh,
        cacheReadTokens: read,
        cacheWriteTokens: write,
      },
    }),
  )('gives one inclusive input figure for %s', (_, usage) => {
    const parsed = readUsage(usage);
    expect(parsed).toMatchObject({ inputTokens: input, cacheReadTokens: read, cacheWriteTokens: write });
    expect(readUsage(parsed)).toEqual(parsed);
  });

  it.each(
    Object.entries({
      OpenAI: {
        prompt_tokens: 10,
        completion_tokens: 100,
        total_tokens: 110,
        completion_tokens_details: { reasoning_tokens: 40 },
      },
      xAI: {
        prompt_tokens: 10,
        completion_tokens: 60,
        total_tokens: 110,
        completion_tokens_details: { reasoning_tokens: 40 },
      },
      Gemini: {
        promptTokenCount: 7,
        toolUsePromptTokenCount: 3,
        candidatesTokenCount: 60,
        thoughtsTokenCount: 40,
      },
    }),
  )('counts reasoning once for %s', (_, usage) => {
    expect(readUsage(usage)).toMatchObject({ inputTokens: 10, outputTokens: 100, reasoningTokens: 40 });
  });

  it('takes null for a count that is absent', () => {
    const usage = {
      input_tokens: 3,
      output_tokens: 4,
      cache_read_input_tokens: null,
      input_tokens_details: null,
    };
    expect(readUsage(usage)).toMatchObject({ inputTokens: 3, outputTokens: 4, cacheReadTokens: 0 });
  });

  it.each([undefined, null, 7, [], {}, { credits: 3 }])('finds nothing in %j', (usage) => {
    expect(readUsage(usage)).toBeUndefined();
  });

  it.each([Number.NaN, -1, Infinity, '12'])('refuses the count %s, and names its field', (count) => {
    expect(() => readUsage({ input_tokens: 1, output_tokens: count })).toThrow('usage.output_tokens must be');
  });
});

it.each([
  ['a total alone', { total_tokens: 800 }, 0],
  ['Ollama', { prompt_eval_count: 800, eval_count: 80 }, 80],
  ['Cohere', { billed_units: { input_tokens: 800, output_tokens: 80 } }, 80],
])('reads %s', (_, usage, outputTokens) => {
  expect(readUsage(usage)).toMatchObject({ inputTokens: 800, outputTokens });
});
