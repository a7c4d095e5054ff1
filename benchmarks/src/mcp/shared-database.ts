import { randomUUID } from 'node:crypto';
import type { Client } from '@modelcontextprotocol/client';
import type { Measure } from '@ojas/bench';
import { type ChainHead, type HealthEvent, isEventOf, verifyChain } from '@ojas/core';
import { call, type Launcher, OJAS } from './launcher.js';

const CLIENTS = 50;
const SESSIONS = 5;
const CALLS_PER_CLIENT = 20;

interface Page {
  events: HealthEvent[];
  head: ChainHead;
  next_after_seq?: number;
}

/** The inputs of a session's stored steps, or none if its chain is broken. */
async function storedInputs(client: Client, key: object): Promise<string[]> {
  const events: HealthEvent[] = [];
  let page: Page | undefined;
  do {
    page = await call<Page>(client, 'ojas_export_audit', {
      ...key,
      after_seq: page?.next_after_seq,
      limit: 1000,
    });
    events.push(...page.events);
  } while (page.next_after_seq !== undefined);
  if (!verifyChain(events, { head: page.head }).valid) return [];
  return events.flatMap((event) => (isEventOf(event, 'trace_recorded') ? [event.details.input] : []));
}

/** Two servers on one PostgreSQL, where every session is written through both at once. */
export async function sharedDatabase(launcher: Launcher, url: string): Promise<Measure[]> {
  const start = (): Promise<() => Promise<Client>> =>
    launcher.overHttp([...OJAS, '--toolsets', 'audit,operator'], { OJAS_POSTGRES_URL: url });
  const [first, second] = await Promise.all([start(), start()]);
  const clients = await Promise.all(
    Array.from({ length: CLIENTS }, (_, index) => (index % 2 ? first : second)()),
  );
  const agent_id = `benchmark-${randomUUID()}`;
  const keyOf = (index: number): object => ({ agent_id, session_id: `session-${index % SESSIONS}` });

  const acknowledged: string[] = [];
  const work = async (client: Client, index: number): Promise<void> => {
    for (let step = 0; step < CALLS_PER_CLIENT; step++) {
      const input = `client ${index} step ${step}`;
      const args = { ...keyOf(index), action: 'get_order', input, output: `Done: ${input}.`, success: true };
      const { isError } = await client.callTool({ name: 'ojas_record_trace', arguments: args });
      if (!isError) acknowledged.push(input);
    }
  };
  const startMs = performance.now();
  await Promise.all(clients.map(work));
  const seconds = (performance.now() - startMs) / 1000;

  const reader = clients[0] as Client;
  const sessions = Array.from({ length: SESSIONS }, (_, index) => storedInputs(reader, keyOf(index)));
  const stored = (await Promise.all(sessions)).flat();
  await call(reader, 'ojas_remove_agent', { agent_id });

  const n = CLIENTS * CALLS_PER_CLIENT;
  const wrong = acknowledged.filter((input) => stored.filter((other) => other === input).length !== 1);
  const name = `Two servers on one PostgreSQL, ${CLIENTS} clients`;
  return [
    { name: `${name}: steps lost or stored twice`, value: wrong.length, n, bar: { atMost: 0 } },
    { name: `${name}: calls refused`, value: n - acknowledged.length, n, bar: { atMost: 0 } },
    { name: `${name}: speed`, value: n / seconds, unit: 'calls/s', n },
  ];
}
