import { integerIn, OjasError, parseJson, readBody, serviceUrl, SEVERITIES } from '@ojas/core';
import * as z from 'zod';

/** The settings that every remote classifier has. Lazy, like most schemas here, to keep the import quick. */
export const endpointSchema = z.lazy(() =>
  z.object({
    url: z.string(),
    /** Sent as a bearer token. */
    apiKey: z.string().optional(),
    headers: z.record(z.string(), z.string()).default({}),
    severity: z.enum(SEVERITIES).default('high'),
    maxReplyBytes: integerIn(1024, 2 ** 26).default(2 ** 20),
  }),
);

export type EndpointSettings = z.output<typeof endpointSchema>;

const ADVICE: Readonly<Record<number, string>> = {
  401: ' Check the API key.',
  403: ' Check the API key.',
  404: ' Check the URL and the model.',
  429: ' A rate limit or quota was reached.',
};

function failed(message: string): OjasError {
  return new OjasError('CLASSIFIER_FAILED', message);
}

/**
 * A JSON service. Its errors are in our own words alone: a URL, a header or a server's reply could hold the
 * key, or echo the hostile text.
 */
export class Endpoint {
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #secrets: string[];
  readonly #maxReplyBytes: number;

  /** `route` is added to the URL's path, unless that already ends with it. */
  constructor({ url, apiKey, headers, maxReplyBytes }: EndpointSettings, route = '') {
    const parsed = serviceUrl(url, route);
    if (!parsed) {
      throw new OjasError(
        'INVALID_SETTING',
        'A classifier needs an http or https url with no user name or password in it.',
      );
    }
    try {
      this.#headers = new Headers(headers);
      this.#headers.set('content-type', 'application/json');
      if (apiKey) this.#headers.set('authorization', `Bearer ${apiKey}`);
    } catch {
      throw new OjasError(
        'INVALID_SETTING',
        "A classifier's apiKey and headers must be valid in HTTP: one line of plain text each.",
      );
    }
    this.#url = parsed;
    this.#secrets = [apiKey ?? '', ...Object.values(headers)].map((secret) => secret.trim()).filter(Boolean);
    this.#maxReplyBytes = maxReplyBytes;
  }

  /** For text that the server wrote. */
  withoutSecrets(text: string): string {
    return this.#secrets.reduce((safe, secret) => safe.replaceAll(secret, '[REDACTED]'), text);
  }

  async post(body: unknown, timeoutMs: number, caller?: AbortSignal): Promise<unknown> {
    const deadline = AbortSignal.timeout(timeoutMs);
    const signal = caller ? AbortSignal.any([caller, deadline]) : deadline;
    try {
      // Following a redirect would hand the text, and perhaps the key, to a host that nobody named.
      const response = await fetch(this.#url, {
        method: 'POST',
        headers: this.#headers,
        body: JSON.stringify(body),
        redirect: 'manual',
        signal,
      });
      if (!response.ok) {
        await response.body?.cancel();
        throw failed(`The endpoint answered with HTTP ${response.status}.${ADVICE[response.status] ?? ''}`);
      }
      const text = await readBody(response, this.#maxReplyBytes);
      if (text === undefined) throw failed(`The reply is over ${this.#maxReplyBytes} bytes.`);
      const reply = parseJson(text);
      if (reply === undefined) throw failed('The reply is not JSON.');
      return reply;
    } catch (error) {
      if (error instanceof OjasError) throw error;
      if (signal.aborted)
        throw failed(deadline.aborted ? `No answer within ${timeoutMs} ms.` : 'The request was cancelled.');
      const code = (error as { cause?: { code?: unknown } }).cause?.code;
      throw failed(`The endpoint could not be reached${typeof code === 'string' ? ` (${code})` : ''}.`);
    }
  }
}
