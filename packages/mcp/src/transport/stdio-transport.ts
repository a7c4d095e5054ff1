import type { Readable, Writable } from 'node:stream';
import {
  INVALID_REQUEST,
  type JSONRPCMessage,
  PARSE_ERROR,
  parseJSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/server';
import { isRecord } from '@ojas/core';
import { type Line, LineSplitter } from './lines.js';

/** Longer than a call waits for a locked session. */
const DRAIN_MS = 60_000;

const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[\w.:-]*")`;
const ENVELOPE = String.raw`"(?:jsonrpc|method)"\s*:\s*"[^"\\]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${ENVELOPE}\s*,\s*)*${ID}\s*,`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${ENVELOPE})*\s*\}\s*$`);

type RequestId = string | number;

function asRequestId(value: unknown): RequestId | null {
  return typeof value === 'string' || typeof value === 'number' ? value : null;
}

/** Clients put the id before or after the arguments. With it, the call fails at once instead of timing out. */
function idAtEdge({ start, end }: { start: string; end: string }): RequestId | null {
  const id = (ID_AT_START.exec(start) ?? ID_AT_END.exec(end))?.[1];
  if (id === undefined) return null;
  return id.startsWith('"') ? id.slice(1, -1) : Number(id);
}

/**
 * The SDK's transport skips a malformed line in silence, closes at a long one, and drops the calls in flight when
 * its input ends. This one answers each of them.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onerror?: (error: Error) => void;
  onclose?: () => void;
  readonly closed: Promise<void>;

  readonly #input: Readable;
  readonly #output: Writable;
  readonly #maxBytes: number;
  readonly #lines: LineSplitter;
  readonly #unanswered = new Set<unknown>();
  #markClosed: (() => void) | undefined;
  #drainTimer: NodeJS.Timeout | undefined;

  constructor(input: Readable, output: Writable, maxBytes: number) {
    this.#input = input;
    this.#output = output;
    this.#maxBytes = maxBytes;
    this.#lines = new LineSplitter(maxBytes);
    this.closed = new Promise((resolve) => {
      this.#markClosed = resolve;
    });
  }

  async start(): Promise<void> {
    this.#input.on('data', this.#onData).on('end', this.#onEnd).on('error', this.#onBroken);
    this.#output.on('error', this.#onBroken).on('drain', this.#onDrain);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#write(message);
    if ('id' in message && !('method' in message)) this.#settle(message.id);
  }

  async close(): Promise<void> {
    const markClosed = this.#markClosed;
    if (!markClosed) return;
    this.#markClosed = undefined;
    clearTimeout(this.#drainTimer);
    this.#input.off('data', this.#onData).off('end', this.#onEnd).pause();
    this.#output.off('drain', this.#onDrain);
    this.onclose?.();
    markClosed();
  }

  readonly #onData = (chunk: Buffer): void => {
    for (const line of this.#lines.push(chunk)) this.#receive(line);
  };

  readonly #onEnd = (): void => {
    this.#receive(this.#lines.flush());
    this.#drainTimer = setTimeout(() => void this.close(), this.#unanswered.size > 0 ? DRAIN_MS : 0);
  };

  readonly #onDrain = (): void => void this.#input.resume();

  readonly #onBroken = (error: Error): void => {
    if (this.#markClosed) this.onerror?.(error);
    void this.close();
  };

  #receive(line: Line): void {
    if (!('text' in line)) {
      const advice = `The message is over the limit of ${this.#maxBytes} bytes. Send less in each call.`;
      this.#refuse(idAtEdge(line), INVALID_REQUEST, advice);
    } else if (line.text.trim() !== '') {
      const message = this.#parse(line.text);
      if (message) this.#deliver(message);
    }
  }

  #parse(text: string): JSONRPCMessage | undefined {
    let json: unknown;
    try {
      json = JSON.parse(text);
      return parseJSONRPCMessage(json);
    } catch {
      if (json === undefined)
        this.#refuse(null, PARSE_ERROR, 'The line is not JSON. Send one message a line.');
      else {
        const advice =
          'The line is not one JSON-RPC 2.0 message. It needs "jsonrpc", "method", and any "params" as an object.';
        this.#refuse(isRecord(json) ? asRequestId(json.id) : null, INVALID_REQUEST, advice);
      }
      return undefined;
    }
  }

  #deliver(message: JSONRPCMessage): void {
    if ('method' in message) {
      // A subscription lasts as long as the connection, so nothing waits for its answer.
      if ('id' in message && message.method !== 'subscriptions/listen') this.#unanswered.add(message.id);
      if (message.method === 'notifications/cancelled') this.#settle(message.params?.requestId);
    }
    this.onmessage?.(message);
  }

  #settle(id: unknown): void {
    this.#unanswered.delete(id);
    if (this.#drainTimer && this.#unanswered.size === 0) void this.close();
  }

  #refuse(id: RequestId | null, code: number, message: string): void {
    this.#write({ jsonrpc: '2.0', id, error: { code, message } });
  }

  /** A client that does not read its replies is not read from, so they cannot pile up. */
  #write(message: object): void {
    if (this.#markClosed && !this.#output.write(`${JSON.stringify(message)}\n`)) this.#input.pause();
  }
}
