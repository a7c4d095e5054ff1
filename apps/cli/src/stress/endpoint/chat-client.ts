import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage, excerpt, OjasError, parseJson, readBody, serviceUrl } from '@ojas/core';
import * as z from 'zod';

const DEFAULT_KEY_VARIABLE = 'OJAS_API_KEY';
/** A shorter key is a local server's placeholder, and hiding it would garble ordinary words. */
const MIN_SECRET_CHARS = 8;
const MAX_REPLY_TOKENS = 2048;
const MAX_BODY_BYTES = 2 ** 20;
const MAX_SHOWN_CHARS = 300;
const RETRY_DELAYS_MS = [500, 2000];
const MAX_RETRY_DELAY_MS = 10_000;
const TOO_LONG = /context[ _-](?:length|window|size)|too long|too large|too many tokens/i;
/** Each server has its own words for a model, or a set-up, that cannot call tools. */
const NO_TOOLS = /\btools?(?:\b|_)|function.call/i;
const NO_TOOLS_ADVICE = 'If the model cannot call tools, add --no-tools.';

const toolCallSchema = z.looseObject({
  id: z.string().optional(),
  function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }),
});
const choiceSchema = z.object({
  message: z.looseObject({
    content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
    tool_calls: z.array(toolCallSchema).nullish(),
  }),
});
const completionSchema = z.object({
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.object({ total_tokens: z.number().optional() }).nullish(),
});
export type ToolCall = z.output<typeof toolCallSchema>;
export type Completion = z.output<typeof completionSchema>;

export interface EndpointSettings {
  endpoint: string;
  model: string;
  apiKeyEnv?: string;
}

/** The code of an error that is the endpoint's or the user's, and so says nothing about the model. */
export const ENDPOINT_FAILED = 'ENDPOINT_FAILED';

function completionsUrl(endpoint: string): URL {
  const url = serviceUrl(endpoint, '/chat/completions');
  if (url) return url;
  throw new OjasError(
    'INVALID_INPUT',
    '--endpoint must be an http or https URL with no user name or password.',
  );
}

function readKey(variable: string | undefined): string | undefined {
  const key = process.env[variable ?? DEFAULT_KEY_VARIABLE]?.trim();
  // The variable is not named in these messages, in case the user gave the key in its place.
  if (!key && variable !== undefined) {
    throw new OjasError('INVALID_INPUT', '--api-key-env must name an environment variable that is set.');
  }
  if (key && /[^!-~]/.test(key))
    throw new OjasError('INVALID_INPUT', 'The API key must be printable ASCII with no spaces.');
  return key;
}

/** Chat completions from one endpoint. The key goes in a header and nowhere else. */
export class ChatClient {
  readonly #url: URL;
  readonly #model: string;
  readonly #key: string | undefined;
  #limitField = 'max_tokens';

  constructor({ endpoint, model, apiKeyEnv }: EndpointSettings) {
    this.#url = completionsUrl(endpoint);
    this.#model = model;
    this.#key = readKey(apiKeyEnv);
  }

  async complete(
    request: { messages: object[]; tools?: object[] },
    signal?: AbortSignal,
    retryDelaysMs = RETRY_DELAYS_MS,
  ): Promise<Completion> {
    const { response, body } = await this.#post(request, signal);
    const { ok, status, headers } = response;
    const completion = ok && completionSchema.safeParse(parseJson(body)).data;
    if (completion) return completion;

    // Reasoning models refuse the older name of the limit, and many servers know no other.
    if (status === 400 && this.#limitField === 'max_tokens' && body.includes('max_completion_tokens')) {
      this.#limitField = 'max_completion_tokens';
      return this.complete(request, signal, retryDelaysMs);
    }
    const shown = excerpt(body.replace(/\s+/g, ' '), MAX_SHOWN_CHARS);
    if (status === 413 || (status === 400 && TOO_LONG.test(body))) {
      throw new OjasError('LIMIT_EXCEEDED', `The request is too long for the model: ${shown}`);
    }
    const [delayMs, ...laterDelaysMs] = retryDelaysMs;
    if ((status === 429 || status >= 500) && delayMs !== undefined) {
      const askedMs = Number(headers.get('retry-after') ?? Number.NaN) * 1000;
      await sleep(askedMs >= 0 ? Math.min(askedMs, MAX_RETRY_DELAY_MS) : delayMs, undefined, { signal });
      return this.complete(request, signal, laterDelaysMs);
    }
    const advice = request.tools && !ok && NO_TOOLS.test(body) ? ` ${NO_TOOLS_ADVICE}` : '';
    throw this.failure(`${ok ? 'sent no chat completion' : `answered ${status}`}: ${shown}${advice}`);
  }

  /** Leaves out the URL's query, which may hold a key. */
  failure(problem: string): OjasError {
    return new OjasError(ENDPOINT_FAILED, `${this.#url.origin}${this.#url.pathname} ${problem}`);
  }

  async #post(request: object, signal?: AbortSignal): Promise<{ response: Response; body: string }> {
    const key = this.#key;
    try {
      const response = await fetch(this.#url, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...(key ? { authorization: `Bearer ${key}` } : {}) },
        body: JSON.stringify({ model: this.#model, [this.#limitField]: MAX_REPLY_TOKENS, ...request }),
        // Only the host that the user named is ever contacted.
        redirect: 'manual',
        signal,
      });
      const body = await readBody(response, MAX_BODY_BYTES);
      if (body === undefined) throw new Error(`its reply is over ${MAX_BODY_BYTES} bytes`);
      return { response, body: key && key.length >= MIN_SECRET_CHARS ? body.replaceAll(key, '[key]') : body };
    } catch (error) {
      signal?.throwIfAborted();
      const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
      throw this.failure(`cannot be used: ${cause?.message || cause?.code || errorMessage(error)}`);
    }
  }
}
