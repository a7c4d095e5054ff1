import { defaultTokenEstimator, MemoryPersistenceStore, manualClock, OjasError } from '@ojas/core';
import { expect, it, onTestFinished, vi } from 'vitest';
import * as mcp from './index.js';
import { connect, FAILURE, HOSTILE_ITEM, newServer } from './mcp.fixture.js';

it('pins its exports', () => {
  expect(Object.keys(mcp).sort()).toEqual(['OjasMcpServer', 'TOOLSETS']);
});

it('offers ten tools by default, in 2,500 tokens, and none that lowers a guard', async () => {
  const { client, raw } = await connect(newServer({ toolsets: undefined }), {
    toolsets: ['core', 'operator'],
  });
  const { tools } = await client.listTools();
  const listed = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(tools).toHaveLength(10);
  expect(defaultTokenEstimator(JSON.stringify(listed))).toBeLessThan(2500);
  await expect(raw('set_safe_mode', { enabled: false, reason: 'x' })).rejects.toThrow(/not found/);
});

it('describes every tool with an output schema and annotations', async () => {
  const { tools } = await (await connect()).client.listTools();
  for (const tool of tools) {
    expect(tool).toMatchObject({ outputSchema: { type: 'object' }, annotations: { openWorldHint: false } });
  }
});

it.each([
  [{ runtime: { aahar: { tokenBudget: -1 } } }, /aahar.tokenBudget/],
  [{ router: { minTrials: 0 } }, /minTrials/],
  [{ toolsets: ['all'] }, /must be one of "core"/],
])('refuses the setting %j at start-up', (policy, message) => {
  expect(() => new mcp.OjasMcpServer(policy as never)).toThrow(message);
});

it.each([
  ['record_trace', { ...FAILURE, tokens_used: -1 }, /tokens_used/],
  ['record_trace', { action: 'fetch' }, /success: is required \(boolean\)/],
  ['record_trace', { ...FAILURE, timestamp: 'noon' }, /ISO 8601/],
  ['record_trace', { ...FAILURE, agent_id: 'a\0' }, /control characters/],
  ['build_context', { items: [], tokenBudget: 5 }, /no "tokenBudget"; valid names are .*token_budget/],
  [
    'build_context',
    { items: [{ id: 'a', content: 'Hi', pinned: true }], token_budget: 0 },
    /Raise token_budget/,
  ],
  ['run_recovery', { mode: 'force' }, /"recommend"\|"apply"/],
])('tells the model how to correct a bad call of %s', async (name, args, text) => {
  await expect((await connect()).call(name, args)).rejects.toThrow(text);
});

it('serves health and events as resources', async () => {
  const { client, call, read } = await connect();
  const key = { agent_id: 'a/b c', session_id: '100%' };
  await call('record_trace', { ...FAILURE, ...key });
  const [health, events] = (await client.listResources()).resources.map(({ uri }) => uri) as [string, string];
  expect(health).toBe('ojas://agents/a%2Fb%20c/sessions/100%25/health');
  expect(await read(health)).toEqual(await call('get_health', key));
  expect((await read(events)).events[0]).toMatchObject({ seq: 1, details: { output: 'Error: down' } });
  await expect(read('ojas://agents/%E0/sessions/s/health')).rejects.toThrow(/percent-encoded/);
});

it('reports a failing store, keeps what it acknowledged, and goes on', async () => {
  const store = new MemoryPersistenceStore();
  const onError = vi.fn();
  const { call } = await connect(newServer({}, { store, onError }));
  await call('record_trace', FAILURE);
  vi.spyOn(store, 'append')
    .mockRejectedValueOnce(new OjasError('STORAGE_FULL', 'private path'))
    .mockRejectedValueOnce(new Error('private detail'));

  await expect(call('record_trace', FAILURE)).rejects.toThrow(/^STORAGE_FULL: The disk is full/);
  await expect(call('record_trace', FAILURE)).rejects.toThrow(/^INTERNAL: The server failed/);
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual(['private path', 'private detail']);
  expect(await call('record_trace', FAILURE)).toMatchObject({ action: 'nudge' });
  expect((await call('generate_health_report')).usage.calls).toBe(2);
});

it('audits registration, policy, safe mode, health checks and quarantine, and refusals of them', async () => {
  const records: mcp.AuditRecord[] = [];
  const server = newServer({}, { clock: manualClock(0), onAudit: (record) => records.push(record) });
  const { call, raw } = await connect(server, { name: 'ops' });
  const { quarantined } = await call('build_context', { items: [HOSTILE_ITEM] });
  await call('record_trace', FAILURE);
  await call('release_quarantine', { quarantine_id: quarantined[0].quarantine_id });
  await call('set_policy', { policy: { aahar: { tokenBudget: 10 } } });
  await call('set_safe_mode', { enabled: true, reason: 'Drill.' });
  await call('get_health');
  await raw('register_agent', { agent_id: 'default' });

  expect(records).toMatchObject([
    { operation: 'register_agent', args_summary: { automatic: true } },
    { operation: 'quarantine', args_summary: { tool: 'ojas_build_context' } },
    { operation: 'release_quarantine', result_summary: { status: 'released' } },
    { operation: 'set_policy', args_summary: { settings: ['aahar.tokenBudget'] } },
    { operation: 'safe_mode', result_summary: { safe_mode: true } },
    { operation: 'health_check', timestamp: '1970-01-01T00:00:00.000Z', durationMs: expect.any(Number) },
    { agentId: 'default', sessionId: 'default', client: 'ops', result_summary: { error: 'AGENT_EXISTS' } },
  ]);
  expect(JSON.stringify(records)).not.toMatch(/zebra/i);
});

it('audits a quarantine by a call that then fails', async () => {
  const onAudit = vi.fn();
  const { call } = await connect(newServer({}, { onAudit }));
  const items = [HOSTILE_ITEM, { id: 'a', content: 'Hi', pinned: true }];
  await expect(call('build_context', { items, token_budget: 0 })).rejects.toThrow(/BUDGET_TOO_SMALL/);
  expect(onAudit).toHaveBeenLastCalledWith(expect.objectContaining({ operation: 'quarantine' }));
});

it('reports a store that fails a resource once, and tells the client nothing of where it is', async () => {
  const store = new MemoryPersistenceStore();
  const onError = vi.fn();
  const { read } = await connect(newServer({}, { store, onError }));
  vi.spyOn(store, 'load').mockRejectedValueOnce(new OjasError('STORAGE_FAILED', 'private path'));
  await expect(read('ojas://agents/a/sessions/s/health')).rejects.toThrow(/STORAGE_FAILED: The store cannot/);
  expect(onError.mock.calls).toMatchObject([[{ message: 'private path' }]]);
});

it.each([
  ['client', newServer, { toolsets: ['core'] as const }],
  ['server', () => newServer({ toolsets: ['core'], runtime: { aahar: { maxOriginalsChars: 1e6 } } }), {}],
])('names no tool for originals in a cut marker if the %s lacks it', async (_, server, access) => {
  const { call } = await connect(server(), access);
  const content = JSON.stringify(Array.from({ length: 300 }, (_, order) => ({ order })));
  const { items, cuts } = await call('build_context', {
    items: [{ id: 'rows', content }],
    token_budget: 200,
  });
  expect(items[0].content).toContain('ask it for that range');
  expect([items[0].content.includes('retrieve_original'), cuts[0].ref]).toEqual([false, undefined]);
});

it('keeps a secret out of the routing table, and still counts its outcomes', async () => {
  const store = new MemoryPersistenceStore();
  const { call } = await connect(newServer({}, { store }));
  const secret = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
  await call('record_routing_outcome', { task_class: secret, model: secret, success: true });
  expect((await store.load('mcp/routing/default')).contents.get('table')).not.toContain(secret);
  expect(await call('route_model', { task_class: secret, cheap_model: secret })).toMatchObject({ trials: 1 });
});

it('raises time-based events in an idle session', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const clock = manualClock(0);
  const { call } = await connect(newServer({}, { clock }));
  await call('remember', { content: 'The shop opens at nine.' });
  clock.advance(365 * 86_400_000);
  await vi.advanceTimersByTimeAsync(5000);
  expect((await call('export_audit')).events).toContainEqual(
    expect.objectContaining({ eventType: 'memories_went_cold' }),
  );
});
