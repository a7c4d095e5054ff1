import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received<Body> {
  path?: string;
  headers: IncomingHttpHeaders;
  body: Body;
}

/** A server for one test. What `answer` returns is sent as JSON; if it returns nothing, the reply is its own affair. */
export async function loopback<Body>(answer: (body: Body, response: ServerResponse) => unknown) {
  const requests: Received<Body>[] = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      requests.push({ path: request.url, headers: request.headers, body: body as Body });
      const reply = answer(body as Body, response);
      if (reply !== undefined && reply !== response) response.end(JSON.stringify(reply));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
