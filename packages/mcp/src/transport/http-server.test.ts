import { hash } from 'node:crypto';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, it, onTestFinished } from 'vitest';
import type { HttpPolicy } from '../index.js';
import { FAILURE, helpersFor, newServer } from '../mcp.fixture.js';

const [RED, BLUE] = ['r'.repeat(32), 'b'.repeat(32)];
const tokens: HttpPolicy['tokens'] = [
  { name: 'red', token: RED, agentIds: ['red'] },
  { name: 'blue', sha256: hash('sha256', BLUE), agentIds: ['blue'], toolsets: ['core', 'audit', 'operator'] },
];
const PING = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });

async function serve(policy: Partial<HttpPolicy> = {}) {
  return (await newServer({ maxMessageBytes: 4096 }).serveHttp({ tokens, port: 0, ...policy })).url;
}

async function connectWith(url: string, token: string) {
  const client = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  onTestFinished(() => client.close());
  return helpersFor(client);
}

async function post(url: string, given: Record<string, string> = {}, body = PING) {
  const headers = {
    authorization: `Bearer ${RED}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    ...given,
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: 'POST', headers, agent: false }, resolve).on('error', reject).end(body);
  });
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

it("keeps one token from another's agent, by tool and by resource", async () => {
  const url = await serve();
  const [red, blue] = [await connectWith(url, RED), await connectWith(url, BLUE)];
  await red.call('record_trace', FAILURE);
  expect((await red.read('ojas://agents/red/sessions/default/events')).events).not.toEqual([]);

  for (const tool of ['get_health', 'export_audit', 'list_quarantine', 'remove_agent']) {
    await expect(blue.call(tool, { agent_id: 'red' })).rejects.toThrow(
      /AGENT_NOT_ALLOWED.*Use one of: "blue"/,
    );
  }
  await expect(blue.read('ojas://agents/red/sessions/default/events')).rejects.toThrow(/AGENT_NOT_ALLOWED/);
  expect(await blue.call('list_agents')).toEqual({ agents: [] });
  expect(JSON.stringify(await blue.client.listResources())).not.toContain('red');
});

it('gives a token only its toolsets, and the operator set only by name', async () => {
  const url = await serve();
  await expect((await connectWith(url, RED)).raw('list_agents')).rejects.toThrow(/not found/);
  await expect((await connectWith(url, BLUE)).raw('distil_response', { text: '' })).rejects.toThrow(
    /not found/,
  );
});

it.each([
  [401, { authorization: '' }, PING],
  [401, { authorization: `Bearer ${RED}r` }, PING],
  [401, { authorization: `Bearer ${hash('sha256', BLUE)}` }, PING],
  [403, { host: 'rebound.example' }, PING],
  [403, { origin: 'https://page.example' }, PING],
  [403, { origin: 'null' }, PING],
  [400, {}, '{"jsonrpc":'],
  [400, {}, `[${PING}]`],
  [413, {}, PING + ' '.repeat(5000)],
  [413, { 'transfer-encoding': 'chunked' }, PING + ' '.repeat(5000)],
])('answers bad request %# with its status, and goes on', async (status, headers, body) => {
  const url = await serve();
  const refusal = await post(url, headers, body);
  expect(refusal.status).toBe(status);
  expect(JSON.parse(refusal.body)).toMatchObject({ error: { message: expect.any(String) } });
  expect((await post(url)).status).toBe(200);
});

it('binds loopback, and accepts the hosts and origins that are named', async () => {
  const url = await serve({ allowedHosts: ['ojas.example'], allowedOrigins: ['app.example'] });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await post(url, { host: 'ojas.example:443', origin: 'https://app.example' })).status).toBe(200);
});

it('limits the rate of each token apart', async () => {
  const url = await serve({ requestsPerMinute: 1 });
  await post(url);
  expect(await post(url)).toMatchObject({ status: 429, headers: { 'retry-after': expect.any(String) } });
  expect((await post(url, { authorization: `Bearer ${BLUE}` })).status).toBe(200);
});

it.each([
  [{ tokens: [] }, /needs authentication/],
  [{ tokens: undefined }, /needs authentication/],
  [{ tokens: [RED] }, /token 1: .*expected object/],
  [{ tokens: [{ name: 'a', token: 'rrrr', agentIds: '*' }] }, /32 or more/],
  [{ tokens: [{ name: 'a', token: RED }] }, /agentIds must be a list/],
  [{ tokens: [{ name: 'a', agentIds: '*' }] }, /either token or sha256/],
  [{ tokens: [{ ...tokens[0], [RED]: 1 }] }, /takes only name/],
  [{ tokens: [tokens[0], { ...tokens[0], name: 'twin' }] }, /repeats that of token 1/],
  [{ tokens }, /"audit" is off/],
  [{ tokens, host: '0.0.0.0' }, /name the allowed hosts/],
])('refuses to start with settings %#, and never quotes a token', async (policy, message) => {
  const starting = newServer({ toolsets: ['core'] }).serveHttp({ port: 0, ...policy } as never);
  await expect(starting).rejects.toThrow(message);
  await expect(starting).rejects.not.toThrow('rrrr');
});
