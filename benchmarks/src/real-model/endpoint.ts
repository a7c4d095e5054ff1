import { errorMessage, excerpt, OjasError, parseJson, readBody, serviceUrl } from '@ojas/core';
import * as z from 'zod';
import type { Message } from './prompt.js';

const TIMEOUT_MS = 300_000;
const MAX_BODY_BYTES = 2 ** 20;
const MAX_SHOWN_CHARS = 300;

export interface EndpointSettings {
  model: string;
  /** Without it, only stored replies can be given. */
  url?: string;
  key?: string;
}

export interface ChatRequest {
  model: string;
  messages: readonly Message[];
  max_tokens: number;
  temperature: 0;
}

export const replySchema = z.object({
  text: z.string(),
  /** As the server counted them, if it did. */
  promptTokens: z.number().optional(),
  replyTokens: z.number().optional(),
});
export type Reply = z.output<typeof replySchema>;

const completionSchema = z.object({
  choices: z.tuple([z.object({ message: z.object({ content: z.string().nullish() }) })], z.unknown()),
  usage: z
    .object({ prompt_tokens: z.number().optional(), completion_tokens: z.number().optional() })
    .nullish(),
});

/** One chat completion. A failure ends the run, and is never scored as a wrong answer or as no leak. */
export async function complete(base: string, key: string | undefined, request: ChatRequest): Promise<Reply> {
  const url = serviceUrl(base, '/chat/completions');
  if (!url)
    throw new OjasError(
      'INVALID_INPUT',
      'The endpoint must be an http or https URL with no user name or password.',
    );
  // The URL's query is left out, and the key hidden before the cut, since a server may echo it.
  const failure = (problem: string): OjasError =>
    new OjasError(
      'ENDPOINT_FAILED',
      `${url.origin}${url.pathname} ${excerpt(key ? problem.replaceAll(key, '[key]') : problem, MAX_SHOWN_CHARS)}\n` +
        'The replies so far are stored. Run the same command again to go on.',
    );
  const { status, body } = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) },
    body: JSON.stringify(request),
    // Only the host that was named is ever contacted.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then(async (response) => ({ status: response.status, body: await readBody(response, MAX_BODY_BYTES) }))
    .catch((error: Error) => {
      throw failure(`cannot be used: ${errorMessage(error.cause ?? error)}`);
    });
  if (body === undefined) throw failure(`answered with over ${MAX_BODY_BYTES} bytes`);
  const completion = status === 200 ? completionSchema.safeParse(parseJson(body)).data : undefined;
  if (!completion) throw failure(`answered ${status} with no chat completion: ${body}`);
  return {
    text: completion.choices[0].message.content ?? '',
    promptTokens: completion.usage?.prompt_tokens,
    replyTokens: completion.usage?.completion_tokens,
  };
}
