import { fileURLToPath } from 'node:url';
import { integerIn, numberIn, OjasError, parseInput, serviceUrl } from '@ojas/core';
import * as z from 'zod';
import type { EndpointSettings } from './endpoint.js';

const DEFAULT_TRANSCRIPTS = fileURLToPath(new URL('../../out/real-model.replies.jsonl', import.meta.url));

const variablesSchema = z.object({
  OJAS_BENCH_LLM_MODEL: z.string(),
  OJAS_BENCH_LLM_ENDPOINT: z.string().optional(),
  OJAS_BENCH_LLM_KEY: z.string().optional(),
  OJAS_BENCH_LLM_MILLION_PARAMETERS: z.coerce.number().pipe(numberIn(1)).optional(),
  OJAS_BENCH_LLM_MAX_TOKENS: z.coerce.number().pipe(integerIn(1)).default(16),
  OJAS_BENCH_LLM_QUESTIONS: z.coerce.number().pipe(integerIn(1)).default(200),
  OJAS_BENCH_LLM_TRANSCRIPTS: z.string().default(DEFAULT_TRANSCRIPTS),
  OJAS_BENCH_JUDGE_MODEL: z.string().optional(),
  OJAS_BENCH_JUDGE_ENDPOINT: z.string().optional(),
  OJAS_BENCH_JUDGE_KEY: z.string().optional(),
});

export interface Settings {
  reader: EndpointSettings;
  judge?: EndpointSettings;
  millionParameters?: number;
  maxTokens: number;
  questions: number;
  transcriptsFile: string;
}

/** Apart from the schema, whose messages quote the value. */
function checkSecrets(name: string, value = ''): void {
  if (name.endsWith('_ENDPOINT') && !serviceUrl(value))
    throw new OjasError(
      'INVALID_INPUT',
      `${name} must be an http or https URL with no user name or password.`,
    );
  if (name.endsWith('_KEY') && /[^!-~]/.test(value))
    throw new OjasError('INVALID_INPUT', `${name} must be printable ASCII with no spaces.`);
}

export function readSettings(env: NodeJS.ProcessEnv): Settings {
  const given = Object.entries(env).filter(([name, value]) => name in variablesSchema.shape && value);
  if (given.length === 0) {
    throw new OjasError(
      'MODEL_MISSING',
      'The suite "real-model" needs OJAS_BENCH_LLM_ENDPOINT, the base URL of an OpenAI-compatible API, and OJAS_BENCH_LLM_MODEL.',
    );
  }
  for (const [name, value] of given) checkSecrets(name, value);
  const set = parseInput('Environment', variablesSchema, Object.fromEntries(given));
  const reader = {
    model: set.OJAS_BENCH_LLM_MODEL,
    url: set.OJAS_BENCH_LLM_ENDPOINT,
    key: set.OJAS_BENCH_LLM_KEY,
  };
  // The reader's key goes to the reader's endpoint alone.
  const judgeHost = set.OJAS_BENCH_JUDGE_ENDPOINT
    ? { url: set.OJAS_BENCH_JUDGE_ENDPOINT, key: set.OJAS_BENCH_JUDGE_KEY }
    : { url: reader.url, key: set.OJAS_BENCH_JUDGE_KEY ?? reader.key };
  return {
    reader,
    judge: set.OJAS_BENCH_JUDGE_MODEL ? { ...judgeHost, model: set.OJAS_BENCH_JUDGE_MODEL } : undefined,
    millionParameters: set.OJAS_BENCH_LLM_MILLION_PARAMETERS,
    maxTokens: set.OJAS_BENCH_LLM_MAX_TOKENS,
    questions: set.OJAS_BENCH_LLM_QUESTIONS,
    transcriptsFile: set.OJAS_BENCH_LLM_TRANSCRIPTS,
  };
}
