import { OjasError } from '../errors/index.js';
import { isRecord } from '../json/index.js';
import { sum } from '../statistics/index.js';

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

// OpenAI (chat, Responses and Agents), Anthropic, Gemini, Bedrock, xAI, DeepSeek, Ollama, Cohere, LangChain,
// the AI SDK and our own shape. A count is either within the provider's input or output figure, or reported apart from it.
const INPUT = paths(
  'inputTokens.total',
  'inputTokens',
  'input_tokens',
  'prompt_tokens',
  'promptTokens',
  'promptTokenCount',
  'prompt_eval_count',
  'billed_units.input_tokens',
  'billedUnits.inputTokens',
);
const OUTPUT = paths(
  'outputTokens.total',
  'outputTokens',
  'output_tokens',
  'completion_tokens',
  'completionTokens',
  'candidatesTokenCount',
  'responseTokenCount',
  'eval_count',
  'billed_units.output_tokens',
  'billedUnits.outputTokens',
);
const TOTAL = paths('total_tokens', 'totalTokens', 'totalTokenCount');
const CACHE_READ_WITHIN = paths(
  'cacheReadTokens',
  'prompt_tokens_details.cached_tokens',
  'input_tokens_details.cached_tokens',
  'input_token_details.cache_read',
  'inputTokenDetails.cacheReadTokens',
  'inputTokensDetails.cached_tokens',
  'inputTokens.cacheRead',
  'cachedInputTokens',
  'cachedContentTokenCount',
  'prompt_cache_hit_tokens',
);
const CACHE_WRITE_WITHIN = paths(
  'cacheWriteTokens',
  'prompt_tokens_details.cache_write_tokens',
  'input_tokens_details.cache_write_tokens',
  'input_token_details.cache_creation',
  'inputTokenDetails.cacheWriteTokens',
  'inputTokensDetails.cache_write_tokens',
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
  'outputTokensDetails.reasoning_tokens',
  'outputTokens.reasoning',
);
const REASONING_APART = paths('thoughtsTokenCount');
const TOOL_INPUT_APART = paths('toolUsePromptTokenCount');

function checked(value: unknown, path: readonly string[]): number | undefined {
  if (typeof value !== 'number' && typeof value !== 'string') return undefined;
  if (typeof value === 'number' && Number.isFinite(value) && value >= 0) return value;
  const got = typeof value === 'string' ? 'a string' : value;
  throw new OjasError(
    'INVALID_INPUT',
    `usage.${path.join('.')} must be a finite number of at least 0 (got ${got}).`,
  );
}

function readPath(usage: Record<string, unknown>, path: readonly string[]): number | undefined {
  const [key = '', innerKey] = path;
  const outer = usage[key];
  if (outer === undefined || innerKey === undefined) return checked(outer, path);
  const countIn = (details: unknown): number | undefined =>
    isRecord(details) ? checked(details[innerKey], path) : undefined;
  // OpenAI Agents keeps a list of details, one for each request.
  return Array.isArray(outer) ? sum(outer.map((details) => countIn(details) ?? 0)) : countIn(outer);
}

function readCount(usage: Record<string, unknown>, candidates: Paths): number | undefined {
  for (const path of candidates) {
    const count = readPath(usage, path);
    if (count !== undefined) return count;
  }
  return undefined;
}

/** A provider's usage object in one shape, or `undefined` if it holds no counts that we know. */
export function readUsage(usage: unknown): TokenUsage | undefined {
  if (!isRecord(usage)) return undefined;
  const reportedInput = readCount(usage, INPUT);
  const reportedOutput = readCount(usage, OUTPUT);
  const total = readCount(usage, TOTAL);
  if ((reportedInput ?? reportedOutput ?? total) === undefined) return undefined;
  const output = reportedOutput ?? 0;
  // Embedding and reranking services give only a total, which is all input.
  const input = reportedInput ?? Math.max(0, (total ?? 0) - output);

  const readApart = readCount(usage, CACHE_READ_APART) ?? 0;
  const writeApart = readCount(usage, CACHE_WRITE_APART) ?? 0;
  const cacheReadTokens = readCount(usage, CACHE_READ_WITHIN) || readApart;
  const cacheWriteTokens = readCount(usage, CACHE_WRITE_WITHIN) || writeApart;
  const cached = cacheReadTokens + cacheWriteTokens;
  // Gateways copy Anthropic's cache fields beside `prompt_tokens`, which already includes them. Whatever
  // the names say, a part that is larger than its whole was reported apart.
  const cacheIsApart = cached > input || (readApart + writeApart > 0 && !('prompt_tokens' in usage));
  const inputTokens = input + (cacheIsApart ? cached : 0) + (readCount(usage, TOOL_INPUT_APART) ?? 0);

  const reasoningApart = readCount(usage, REASONING_APART);
  const reasoningTokens = reasoningApart ?? readCount(usage, REASONING_WITHIN) ?? 0;
  // xAI uses OpenAI's names but leaves reasoning out of the completion, which only the total gives away.
  const reasoningIsApart =
    reasoningApart !== undefined ||
    reasoningTokens > output ||
    total === inputTokens + output + reasoningTokens;
  const outputTokens = output + (reasoningIsApart ? reasoningTokens : 0);
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, reasoningTokens };
}
