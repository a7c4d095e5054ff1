import { OjasError } from '../errors/index.js';
import { isRecord } from '../json/index.js';

/** Totals are inclusive: cached tokens are part of the input, and reasoning is part of the output. */
export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
}

type Paths = readonly (readonly string[])[];
const paths = (...dotted: string[]): Paths => dotted.map((path) => path.split('.'));

// OpenAI chat and Responses, Anthropic, Gemini, Bedrock, LangChain, the AI SDK and our own shape.
const INPUT = paths('inputTokens.total', 'inputTokens', 'input_tokens', 'prompt_tokens', 'promptTokenCount');
const OUTPUT = paths(
  'outputTokens.total',
  'outputTokens',
  'output_tokens',
  'completion_tokens',
  'candidatesTokenCount',
);
const CACHE_READ_WITHIN = paths(
  'cacheReadTokens',
  'prompt_tokens_details.cached_tokens',
  'input_tokens_details.cached_tokens',
  'input_token_details.cache_read',
  'inputTokenDetails.cacheReadTokens',
  'inputTokens.cacheRead',
  'cachedContentTokenCount',
  'prompt_cache_hit_tokens',
);
const CACHE_WRITE_WITHIN = paths(
  'cacheWriteTokens',
  'prompt_tokens_details.cache_write_tokens',
  'input_tokens_details.cache_write_tokens',
  'input_token_details.cache_creation',
  'inputTokenDetails.cacheWriteTokens',
  'inputTokens.cacheWrite',
);
const CACHE_READ_APART = paths('cache_read_input_tokens', 'cacheReadInputTokens');
const CACHE_WRITE_APART = paths('cache_creation_input_tokens', 'cacheWriteInputTokens');
const REASONING_WITHIN = paths(
  'reasoningTokens',
  'completion_tokens_details.reasoning_tokens',
  'output_tokens_details.reasoning_tokens',
  'output_token_details.reasoning',
  'outputTokenDetails.reasoningTokens',
  'outputTokens.reasoning',
);
const REASONING_APART = paths('thoughtsTokenCount');

function readCount(usage: Record<string, unknown>, candidates: Paths): number | undefined {
  for (const path of candidates) {
    const value = path.reduce<unknown>((parent, key) => (isRecord(parent) ? parent[key] : undefined), usage);
    if (typeof value !== 'number') continue;
    if (Number.isFinite(value) && value >= 0) return value;
    throw new OjasError(
      'INVALID_INPUT',
      `usage.${path.join('.')} must be a finite number of at least 0 (got ${value}).`,
    );
  }
  return undefined;
}

/** A provider's usage object in one shape, or `undefined` if it holds no counts that we know. */
export function readUsage(usage: unknown): TokenUsage | undefined {
  if (!isRecord(usage)) return undefined;
  const input = readCount(usage, INPUT);
  const output = readCount(usage, OUTPUT);
  if (input === undefined && output === undefined) return undefined;

  const readApart = readCount(usage, CACHE_READ_APART) ?? 0;
  const writeApart = readCount(usage, CACHE_WRITE_APART) ?? 0;
  const reasoningApart = readCount(usage, REASONING_APART) ?? 0;
  // Gateways copy Anthropic's cache fields beside `prompt_tokens`, which already includes them.
  const uncounted = 'prompt_tokens' in usage ? 0 : readApart + writeApart;
  return {
    inputTokens: (input ?? 0) + uncounted,
    outputTokens: (output ?? 0) + reasoningApart,
    cacheReadTokens: readCount(usage, CACHE_READ_WITHIN) ?? readApart,
    cacheWriteTokens: readCount(usage, CACHE_WRITE_WITHIN) ?? writeApart,
    reasoningTokens: readCount(usage, REASONING_WITHIN) ?? reasoningApart,
  };
}
