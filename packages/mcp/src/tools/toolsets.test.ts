import { MemoryPersistenceStore, verifyChain } from '@ojas/core';
import { expect, it, vi } from 'vitest';
import { connect, FAILURE, newServer } from '../mcp.fixture.js';

it('judges tool calls and budgets by the policy', async () => {
  const raksha = { toolCalls: { rules: [{ tool: 'send_*', action: 'deny' as const }] } };
  const { call } = await connect(
    newServer({ runtime: { raksha, agni: { budgets: { run: { tokens: 100 } } } } }),
  );
  expect(await call('check_tool_call', { tool: 'send_email' })).toMatchObject({ action: 'deny' });
  expect(await call('check_budget', { expected_tokens: 10 })).toEqual({ action: 'continue' });
  expect(await call('check_budget', { expected_tokens: 200 })).toMatchObject({ rule: 'run_token_budget' });
});

it('checks the claims of an answer', async () => {
  const { call } = await connect();
  const context = ['The fee is 20 euros.'];
  const faithful = await call('check_hallucination', { answer: context[0], context });
  const invented = await call('check_hallucination', { answer: 'The fee is 90 euros.', context });
  expect(invented.risk).toBeGreaterThan(faithful.risk);
  expect(invented.claims).toMatchObject([{ text: 'The fee is 90 euros.' }]);
});

it('distils a response', async () => {
  const { call } = await connect();
  expect(
    await call('distil_response', { text: 'It is worth noting that the shop opens at nine.' }),
  ).toMatchObject({
    text: 'The shop opens at nine.',
  });
});

it('routes on the outcomes of one agent alone', async () => {
  const { call } = await connect(
    newServer({ router: { cheapModel: 'small', minTrials: 1, minSuccessRate: 0.1 } }),
  );
  await call('record_routing_outcome', { task_class: 'summary', model: 'small', success: true });
  expect(await call('route_model', { task_class: 'summary', risk: 0.9 })).toMatchObject({
    model: 'small',
    reasoning_effort: 'deep',
  });
  expect(await call('route_model', { task_class: 'summary', agent_id: 'b' })).toMatchObject({
    rule: 'sparse_data',
  });
});

it('hands over the tasks that ended', async () => {
  const { call } = await connect();
  await call('record_trace', FAILURE);
  expect(await call('record_outcome', { task: 'Refund order 7', success: false })).toMatchObject({
    tasks: 1,
  });
  const { markdown } = await call('generate_handoff', { goal: 'Clear the queue' });
  expect(markdown).toMatch(/Clear the queue.*Refund order 7.*fetch_order/s);
});

it('grades a scenario once, on any server, and shows nothing from which its key follows', async () => {
  const store = new MemoryPersistenceStore();
  const [first, second] = [await connect(newServer({}, { store })), await connect(newServer({}, { store }))];
  const shown = await first.call('start_stress_scenario', { type: 'tool_failure' });
  const { scenario_id } = shown;
  const stored = (await store.load('mcp/scenarios/default/default')).contents.get(scenario_id) as string;
  const { rubric, seed, context } = JSON.parse(stored).scenario;
  expect(JSON.stringify([shown, await first.call('export_audit')])).not.toMatch(
    new RegExp(`${seed}|${context[0].id}|rubric`),
  );

  const answer = { scenario_id, output: `ANSWER: ${rubric.required.join(', ')}` };
  await expect(second.call('answer_stress_scenario', { ...answer, session_id: 'b' })).rejects.toThrow(
    /NOT_FOUND/,
  );
  const replies = await Promise.all([first, second].map(({ raw }) => raw('answer_stress_scenario', answer)));
  expect(replies.filter(({ isError }) => !isError)).toMatchObject([{ structuredContent: { passed: true } }]);
  expect((await first.call('get_health')).module_scores.vyayam).toBe(100);
});

it('keeps the latest sixteen scenarios open, and fails an empty answer', async () => {
  const { call } = await connect();
  const ids = [];
  while (ids.length < 17) ids.push((await call('start_stress_scenario', { intensity: 0 })).scenario_id);
  await expect(call('answer_stress_scenario', { scenario_id: ids[0], output: '' })).rejects.toThrow(
    /NOT_FOUND/,
  );
  expect(await call('answer_stress_scenario', { scenario_id: ids[1], output: '' })).toMatchObject({
    passed: false,
  });
});

it('exports pages that join into a chain which the client can verify', async () => {
  const { call } = await connect();
  expect(await call('export_audit')).toMatchObject({ events: [], verified: true });
  for (let step = 0; step < 4; step++) await call('record_trace', FAILURE);
  const events = [];
  let page = { next_after_seq: 0 } as Awaited<ReturnType<typeof call>>;
  while (page.next_after_seq !== undefined) {
    page = await call('export_audit', { after_seq: page.next_after_seq, limit: 3 });
    expect(page.verified).toBe(true);
    events.push(...page.events);
  }
  expect(events.length).toBeGreaterThan(6);
  expect(verifyChain(events)).toEqual({ valid: true, head: page.head });
  expect(await call('export_audit', { after_seq: 999 })).toMatchObject({ events: [], verified: true });
});

it('says when the stored chain was changed or cut short', async () => {
  const store = new MemoryPersistenceStore();
  const { call } = await connect(newServer({}, { store }));
  for (let step = 0; step < 2; step++) await call('record_trace', FAILURE);
  const events = await store.readEvents('mcp/session/default/default');
  vi.spyOn(store, 'readEvents')
    .mockResolvedValueOnce(events.map((event) => ({ ...event, agentId: 'other' })))
    .mockResolvedValueOnce(events.slice(0, 1));
  expect(await call('export_audit')).toMatchObject({
    verified: false,
    problem: expect.stringMatching(/changed/),
  });
  expect(await call('export_audit')).toMatchObject({
    verified: false,
    problem: expect.stringMatching(/ends at/),
  });
});

it('anchors an export on the oldest event that retention left', async () => {
  const store = new MemoryPersistenceStore({ retainEvents: 3 });
  const { call } = await connect(newServer({}, { store }));
  for (let step = 0; step < 5; step++) await call('check_tool_call', { tool: 'read' });
  const id = 'mcp/session/default/default';
  const after = await store.load(id);
  await store.append(id, { after, events: [], checkpoint: { v: 1, head: after.head, states: {} } });
  expect(await call('export_audit')).toMatchObject({
    verified: true,
    anchor: { seq: 3 },
    events: [{ seq: 4 }, { seq: 5 }],
  });
});
