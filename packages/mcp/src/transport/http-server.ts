import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hostHeaderValidation, originValidation, toNodeHandler } from '@modelcontextprotocol/node';
import { type AuthInfo, createMcpHandler, type McpServer } from '@modelcontextprotocol/server';
import { errorMessage, OjasError, settleWithin } from '@ojas/core';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import type { Access, Toolset } from '../calls/access.js';
import { type HttpPolicy, parseHttpPolicy } from './http-policy.js';
import { Tokens } from './tokens.js';

const PATH = '/mcp';
const SERVER_ERROR = -32_000;
/** How long a closing server waits for the replies under way. */
const DRAIN_MS = 5000;

export interface HttpHandle {
  url: string;
  close(): Promise<void>;
}

interface Host {
  toolsets: readonly Toolset[];
  maxMessageBytes: number;
  createServer(access: Access): McpServer;
  onError: (error: Error) => void;
}

const errorBody = (message: string): object => ({
  jsonrpc: '2.0',
  id: null,
  error: { code: SERVER_ERROR, message },
});

function refuse(response: ServerResponse, status: number, message: string, headers = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(errorBody(message)));
}

/** `undefined` leaves a malformed body for the SDK to refuse. */
function parseBody(request: Request): Promise<unknown> {
  return request
    .clone()
    .json()
    .catch(() => undefined);
}

export async function serveHttp(policy: HttpPolicy, host: Host): Promise<HttpHandle> {
  const settings = parseHttpPolicy(policy);
  const tokens = new Tokens(settings.tokens, host.toolsets);
  const isKnownHost = hostHeaderValidation(settings.allowedHosts);
  const isKnownOrigin = originValidation(settings.allowedOrigins);
  const limiter = new RateLimiterMemory({ points: settings.requestsPerMinute, duration: 60 });
  const options = { maxRequestBodySize: host.maxMessageBytes, onerror: host.onError };

  const handler = createMcpHandler(
    ({ authInfo }) => host.createServer(authInfo?.extra?.access as Access),
    options,
  );
  const handle = toNodeHandler(
    {
      async fetch(request, given) {
        const parsedBody = await parseBody(request);
        if (!Array.isArray(parsedBody)) return handler.fetch(request, { ...given, parsedBody });
        // One request could otherwise carry any number of calls past the rate limit.
        return Response.json(errorBody('Batches are not supported. Send one message a request.'), {
          status: 400,
        });
      },
    },
    options,
  );

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!isKnownHost(request, response) || !isKnownOrigin(request, response)) return;
    if (request.url?.split('?')[0] !== PATH) return refuse(response, 404, `The endpoint is ${PATH}.`);
    const access = tokens.find(request.headers.authorization);
    if (!access) {
      return refuse(response, 401, 'Send a valid token, as "Authorization: Bearer TOKEN".', {
        'www-authenticate': 'Bearer realm="ojas"',
      });
    }
    const waitSeconds = await limiter.consume(access.name).then(
      () => undefined,
      ({ msBeforeNext }: RateLimiterRes) => Math.ceil(msBeforeNext / 1000),
    );
    if (waitSeconds !== undefined) {
      const message = `This token is over ${settings.requestsPerMinute} requests a minute. Wait ${waitSeconds} s.`;
      return refuse(response, 429, message, { 'retry-after': waitSeconds });
    }
    // The SDK only passes this on, so it is not given the secret.
    const auth: AuthInfo = { token: '', clientId: access.name, scopes: [], extra: { access } };
    return handle(Object.assign(request, { auth }), response);
  }

  const replies = new Set<Promise<void>>();
  const server = createServer((request, response) => {
    const reply = respond(request, response)
      .catch((error: Error) => {
        host.onError(error);
        response.destroy();
      })
      .finally(() => replies.delete(reply));
    replies.add(reply);
  });
  try {
    await once(server.listen(settings.port, settings.host), 'listening');
  } catch (cause) {
    throw new OjasError('INVALID_SETTING', `The server cannot listen: ${errorMessage(cause)}`, { cause });
  }
  server.on('error', host.onError);

  const { address, family, port } = server.address() as AddressInfo;
  return {
    url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}${PATH}`,
    async close(): Promise<void> {
      server.close();
      await settleWithin(DRAIN_MS, () => Promise.all(replies));
      await handler.close();
      server.closeAllConnections();
    },
  };
}
