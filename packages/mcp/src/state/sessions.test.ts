import { MemoryPersistenceStore } from '@ojas/core';
import { expect, it, vi } from 'vitest';
import { connect, FAILURE, newServer } from '../mcp.fixture.js';

async function twoServers(policy = {}) {
  const store = new MemoryPersistenceStore();
  const open = async () => (await connect(newServer(policy, { store }))).call;
  return { store, first: await open(), second: await open() };
}

it('keeps agents and sessions apart, also when only one stays loaded', async () => {
  const { call } = await connect(newServer({ maxOpenSessions: 1 }));
  const keys = [
    { agent_id: 'a', session_id: 'b/c' },
    { agent_id: 'a/b', session_id: 'c' },
    { agent_id: 'a', session_id: 'b%2Fc' },
    { agent_id: 'a', session_id: 'b/c' },
  ];
  const actions = [];
  for (const key of keys) actions.push((await call('record_trace', { ...FAILURE, ...key })).action);
  expect(actions).toEqual(['continue', 'continue', 'continue', 'nudge']);
  expect((await call('list_agents')).agents).toMatchObject([
    { agent_id: 'a', session_ids: ['b%2Fc', 'b/c'] },
    { agent_id: 'a/b', session_ids: ['c'] },
  ]);
});

it.each([
  [{ maxAgents: 1 }, { agent_id: 'b' }, 'limit of 1 agents'],
  [{ maxSessions: 1 }, { agent_id: 'b' }, 'limit of 1 sessions'],
  [{ maxSessionsPerAgent: 1 }, { session_id: 'b' }, 'limit of 1 sessions an agent'],
])('holds %j across servers, lets reads by, and frees a place on removal', async (policy, other, message) => {
  const { first, second } = await twoServers(policy);
  await first('get_health', other);
  await first('record_trace', FAILURE);
  await expect(second('record_trace', { ...FAILURE, ...other })).rejects.toThrow(message);
  expect(await first('remove_agent', { agent_id: 'default' })).toEqual({
    removed: true,
    sessions_deleted: 1,
  });
  expect(await second('record_trace', { ...FAILURE, ...other })).toEqual({ action: 'continue' });
});

it('loses nothing when two servers race', async () => {
  const { first, second } = await twoServers({ maxAgents: 4 });
  const calls = Array.from({ length: 40 }, (_, index) => (index % 2 ? first : second));
  await Promise.all(calls.map((call) => call('record_trace', FAILURE)));
  const outcome = { task_class: 'summary', model: 'cheap', success: true };
  await Promise.all(calls.map((call) => call('record_routing_outcome', outcome)));
  await Promise.allSettled(calls.map((call, index) => call('register_agent', { agent_id: `a${index}` })));

  expect((await first('generate_health_report')).usage.calls).toBe(40);
  expect(await second('route_model', { task_class: 'summary', session_id: 'later' })).toMatchObject({
    model: 'cheap',
    trials: 40,
  });
  expect((await second('list_agents')).agents).toHaveLength(4);
});

it("applies a policy on every server at once, keeps the server's other settings, and keeps the state", async () => {
  const { first, second } = await twoServers({ runtime: { aahar: { tokenBudget: 77 } } });
  const step = { action: 'read', success: true, tokens_used: 60 };
  await second('record_trace', step);
  await expect(first('set_policy', { policy: { agni: { budget: 1 } } })).rejects.toThrow(
    /valid names .*budgets/,
  );
  const policy = { agni: { budgets: { session: { tokens: 100 } } }, aahar: { cutToFit: false } };
  await first('set_policy', { policy });
  expect(await second('record_trace', step)).toMatchObject({ action: 'stop', rule: 'session_token_budget' });
  expect(await second('build_context', { items: [] })).toMatchObject({ token_budget: 77 });
});

it('without auto-registration, knows only the agents that an operator registered', async () => {
  const { first, second } = await twoServers({ autoRegister: false });
  await expect(second('get_health')).rejects.toThrow(/UNKNOWN_AGENT.*ojas_register_agent/);
  await expect(second('record_trace', FAILURE)).rejects.toThrow(/UNKNOWN_AGENT/);
  await first('register_agent', { agent_id: 'default' });
  expect(await second('record_trace', FAILURE)).toEqual({ action: 'continue' });
});

it('serves only the allowed agents, to operators too', async () => {
  const { first } = await twoServers({ allowedAgentIds: ['a', 'b'] });
  for (const tool of ['get_health', 'register_agent']) {
    await expect(first(tool, { agent_id: 'c' })).rejects.toThrow(/AGENT_NOT_ALLOWED.*"a", "b"/);
  }
  expect(await first('list_agents')).toEqual({ agents: [] });
});

it('replaces an agent only if both the server and the call say so', async () => {
  const replace = { agent_id: 'default', replace_existing: true };
  const strict = await twoServers();
  await strict.first('record_trace', FAILURE);
  await expect(strict.first('register_agent', replace)).rejects.toThrow(/OJAS_ALLOW_REPLACE_EXISTING/);

  const { first, second } = await twoServers({ allowReplaceExisting: true });
  await second('record_trace', FAILURE);
  await expect(first('register_agent', { agent_id: 'default' })).rejects.toThrow(/Pass replace_existing/);
  expect(await first('register_agent', replace)).toMatchObject({ replaced: true });
  expect(await second('record_trace', FAILURE)).toEqual({ action: 'continue' });
});

it("keeps a record of each session for the store's other readers, until it is deleted", async () => {
  const { store, first } = await twoServers();
  const key = { agent_id: 'a', session_id: 's' };
  await first('record_trace', { ...FAILURE, ...key });
  expect(await store.loadSessions()).toEqual([{ id: 'mcp/session/a/s', agentId: 'a', sessionId: 's' }]);
  expect(await first('delete_session', key)).toEqual({ deleted: true });
  expect(await store.loadSessions()).toEqual([]);
});

/** Holds back the next write to the store until `meanwhile` is done. */
function beforeNextWrite(store: MemoryPersistenceStore, meanwhile: () => Promise<unknown>): void {
  const append = store.append.bind(store);
  vi.spyOn(store, 'append').mockImplementationOnce(async (id, write) => {
    await meanwhile();
    return append(id, write);
  });
}

it.each(['write', 'deletion'])('leaves nothing unlisted if a %s is overtaken by the other', async (slow) => {
  const { store, first, second } = await twoServers();
  const write = () => first('record_trace', FAILURE);
  const remove = () => second('delete_session', { agent_id: 'default', session_id: 'default' });
  await write();
  beforeNextWrite(store, slow === 'write' ? remove : write);
  await (slow === 'write' ? write() : remove());
  await second('remove_agent', { agent_id: 'default' });
  expect(await store.readEvents('mcp/session/default/default')).toEqual([]);
});

it('refuses and erases a write whose agent was removed during the call', async () => {
  const { store, first, second } = await twoServers({ autoRegister: false });
  await second('register_agent', { agent_id: 'default' });
  await first('record_trace', FAILURE);
  beforeNextWrite(store, () => second('remove_agent', { agent_id: 'default' }));
  await expect(first('record_trace', FAILURE)).rejects.toThrow(/UNKNOWN_AGENT/);
  expect(await store.readEvents('mcp/session/default/default')).toEqual([]);
});

it('tells the client to try again if a session is deleted while it is held', async () => {
  const { store, first, second } = await twoServers();
  await first('record_trace', FAILURE);
  beforeNextWrite(store, () => second('delete_session', { agent_id: 'default', session_id: 'default' }));
  await expect(first('run_recovery', { mode: 'apply' })).rejects.toThrow(/^SESSION_CONFLICT.*Try again\.$/);
});

it("runs a session's calls in the order that they were sent, also past one that fails", async () => {
  const { call } = await connect(newServer({ autoRegister: false }));
  const [refused, , , report] = await Promise.all([
    call('record_trace', FAILURE).catch((error: Error) => error.message),
    call('register_agent', { agent_id: 'default' }),
    call('record_trace', FAILURE),
    call('generate_health_report'),
  ]);
  expect(refused).toMatch(/UNKNOWN_AGENT/);
  expect(report.usage.calls).toBe(1);
});
