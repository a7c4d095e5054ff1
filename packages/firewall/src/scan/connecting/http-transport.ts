import { isRecord, parseJson, settleWithin } from '@ojas/core';
import { META, metaOf } from '../../snapshot/greeting.js';
import { type Json, parseMessage } from '../../wire/message.js';
import type { RemoteLaunch } from '../hosts/launch.js';
import { connectionFailed, type Exchange, type Transport } from './exchange.js';
import { isEventStream, Remote, statusError } from './remote.js';

const GOODBYE_MS = 500;

/** The stateless era repeats a request's version and method in its headers. */
function statelessHeaders({ method, params }: Json): Record<string, string> {
  const version = metaOf(params)[META.protocolVersion];
  return typeof version === 'string' ? { 'mcp-protocol-version': version, 'mcp-method': String(method) } : {};
}

function errorIn(text: string): Json | undefined {
  const body = parseJson(text);
  return isRecord(body) && body.jsonrpc && isRecord(body.error) ? body.error : undefined;
}

/** Streamable HTTP: a POST for each message, answered by JSON or by a stream of events. */
export class HttpTransport implements Transport {
  /** The status of the first reply. Some say that the server speaks only SSE. */
  firstStatus: number | undefined;
  readonly #remote: Remote;
  readonly #exchange: Exchange;
  #sessionId: string | null = null;
  #agreedVersion: string | undefined;

  constructor(launch: RemoteLaunch, exchange: Exchange) {
    this.#remote = new Remote(launch, exchange);
    this.#exchange = exchange;
  }

  async send(message: Json): Promise<void> {
    const headers = { ...this.#headers(), ...statelessHeaders(message) };
    const response = await this.#remote.fetch('POST', this.#remote.url, headers, message);
    this.firstStatus ??= response.status;
    if (message.method === 'initialize') this.#sessionId = response.headers.get('mcp-session-id');
    if (message.method === undefined || message.id === undefined) return response.body?.cancel();

    if (isEventStream(response)) {
      for await (const { data } of this.#remote.events(response)) {
        this.#receive(message, data, response);
        if (!this.#exchange.isWaitingFor(message.id)) return;
      }
    } else if (response.status !== 401 && response.status !== 403) {
      this.#receive(message, await this.#remote.text(response), response);
    }
    if (!this.#exchange.isWaitingFor(message.id)) return;
    throw response.ok ? connectionFailed("The server's reply held no MCP answer.") : statusError(response);
  }

  async close(): Promise<void> {
    if (this.#sessionId !== null) {
      await settleWithin(GOODBYE_MS, () => this.#remote.fetch('DELETE', this.#remote.url, this.#headers()));
    }
    this.#remote.close();
  }

  #receive({ id, method }: Json, text: string, { ok }: Response): void {
    if (!ok) {
      // An error of the protocol, such as an unknown method, may come under an error status and with no id.
      const error = errorIn(text);
      if (error) this.#exchange.settle(id, { error });
      return;
    }
    const message = parseMessage(text);
    const result = method === 'initialize' && message.type === 'response' && message.body.result;
    if (isRecord(result) && typeof result.protocolVersion === 'string')
      this.#agreedVersion = result.protocolVersion;
    this.#exchange.receive(text, message);
  }

  #headers(): Record<string, string> {
    return {
      accept: 'application/json, text/event-stream',
      ...(this.#sessionId !== null && { 'mcp-session-id': this.#sessionId }),
      ...(this.#agreedVersion && { 'mcp-protocol-version': this.#agreedVersion }),
    };
  }
}
