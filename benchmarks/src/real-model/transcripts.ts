import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { canonicalJson, errorMessage, OjasError, parseJson } from '@ojas/core';
import * as z from 'zod';
import { type ChatRequest, complete, type EndpointSettings, type Reply, replySchema } from './endpoint.js';
import type { Message } from './prompt.js';

const lineSchema = z.object({ request: z.record(z.string(), z.unknown()), reply: replySchema });
const LINE_START = '{"request":';

function openOrCreate(path: string): string {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, '', { mode: 0o600 });
    return new TextDecoder().decode(readFileSync(path));
  } catch (cause) {
    throw new OjasError('INVALID_INPUT', `${path} cannot hold transcripts: ${errorMessage(cause)}`, {
      cause,
    });
  }
}

/** Every request and its reply, in a JSONL file that only grows. A request that is there is not sent again. */
export class Transcripts {
  readonly #path: string;
  readonly #replies = new Map<string, Reply>();
  #endsMidLine: boolean;

  constructor(path: string) {
    const text = openOrCreate(path);
    for (const [at, line] of text.split('\n').entries()) {
      const stored = lineSchema.safeParse(parseJson(line)).data;
      if (stored) this.#replies.set(canonicalJson(stored.request), stored.reply);
      // A line that a crash cut short is asked for again. Anything else means that this is some other file.
      else if (!LINE_START.startsWith(line.trim().slice(0, LINE_START.length))) {
        throw new OjasError(
          'INVALID_INPUT',
          `Line ${at + 1} of ${path} is not a transcript. Name a file that this suite wrote, or a new one.`,
        );
      }
    }
    this.#path = path;
    this.#endsMidLine = text !== '' && !text.endsWith('\n');
  }

  async ask(
    { model, url, key }: EndpointSettings,
    messages: readonly Message[],
    maxTokens: number,
  ): Promise<Reply> {
    const request: ChatRequest = { model, messages, max_tokens: maxTokens, temperature: 0 };
    const id = canonicalJson(request);
    const stored = this.#replies.get(id);
    if (stored) return stored;
    if (url === undefined) {
      throw new OjasError(
        'MODEL_MISSING',
        `${this.#path} lacks a reply from "${model}". Set OJAS_BENCH_LLM_ENDPOINT, so that it can be asked.`,
      );
    }
    const reply = await complete(url, key, request);
    appendFileSync(this.#path, `${this.#endsMidLine ? '\n' : ''}${JSON.stringify({ request, reply })}\n`);
    this.#endsMidLine = false;
    this.#replies.set(id, reply);
    return reply;
  }
}
