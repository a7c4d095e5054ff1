import { expect, it } from 'vitest';
import { connect, FAILURE, HOSTILE, HOSTILE_ITEM, newServer } from '../mcp.fixture.js';

/** The order lies beyond any excerpt, so what a log would keep of this looks harmless. */
const BURIED = `Zebra ${'The depot is closed on public holidays. '.repeat(40)}${HOSTILE}`;

/** Every way to read a session back. */
async function everything({ call, read, client }: Awaited<ReturnType<typeof connect>>): Promise<string> {
  const replies = [
    await call('run_recovery'),
    await call('consolidate_memory', { allow_new_memories: true }),
    await call('run_recovery', { mode: 'apply' }),
    await call('recall_memory', { query: 'zebra depot fetch_order instructions' }),
    await call('generate_health_report'),
    await call('generate_handoff'),
    await call('list_quarantine'),
    await call('list_agents'),
    await call('export_audit', { limit: 1000 }),
  ];
  for (const { uri } of (await client.listResources()).resources) replies.push(await read(uri));
  return JSON.stringify(replies);
}

const withText = (text: string): [string, object][] => [
  ['build_context', { items: [{ id: 'a', content: text }] }],
  ['build_context', { items: [{ id: 'a', content: 'Fine.', title: text }] }],
  ['build_context', { items: [{ id: 'a', content: 'Fine.', source: text }] }],
  ['build_context', { items: text }],
  ['score_context', { items: [{ id: 'a', content: text }] }],
  ['record_trace', { ...FAILURE, output: text }],
  ['record_trace', { ...FAILURE, input: { page: text } }],
  ['record_trace', { action: 'user', kind: 'prompt', success: true, output: text }],
  ['record_trace', { ...FAILURE, timestamp: text }],
  ['scan_text', { text }],
  ['scan_tool', { definition: { name: 'a', inputSchema: { [text]: { description: text } } } }],
  ['remember', { content: text }],
  ['record_outcome', { success: false, task: text, note: text }],
  ['generate_handoff', { goal: text, notes: [text], next_steps: [text] }],
  ['distil_response', { text }],
  ['check_hallucination', { answer: text, context: ['The depot is open.'] }],
  ['check_tool_call', { tool: 'send_email', arguments: { body: text } }],
];

const withName = (name: string): [string, object][] => [
  ['build_context', { items: [{ id: name, content: 'Fine.' }] }],
  ['record_trace', { ...FAILURE, action: name, run_id: name, model: name }],
  ['record_trace', { ...FAILURE, agent_id: name }],
  ['record_trace', { ...FAILURE, session_id: name }],
  ['get_health', { [name]: 1 }],
  ['remember', { content: 'The depot is open.', source: name }],
  ['record_outcome', { success: false, task_id: name }],
  ['route_model', { task_class: name, strong_model: name }],
  ['check_tool_call', { tool: name }],
  ['set_safe_mode', { enabled: true, reason: name }],
];

it.each([...withText(HOSTILE), ...withText(BURIED), ...withName(HOSTILE)])(
  'sends no hostile text back, at once or later, after %s (case %#)',
  async (tool, args) => {
    const session = await connect();
    const replies = [await session.raw(tool, args), await session.raw(tool, args)];
    expect(JSON.stringify(replies) + (await everything(session))).not.toMatch(/zebra/i);
  },
);

it('does send harmless text back by those ways', async () => {
  const session = await connect();
  await session.call('record_trace', { ...FAILURE, output: 'Error: no zebra in stock.' });
  expect(await everything(session)).toMatch(/no zebra in stock/);
});

it('quarantines a hostile result, and still sees the loop', async () => {
  const { call } = await connect();
  const trace = { ...FAILURE, output: HOSTILE };
  expect(await call('record_trace', trace)).toEqual({ action: 'continue', quarantined: ['output'] });
  expect(await call('record_trace', trace)).toMatchObject({ action: 'nudge' });
  expect((await call('list_quarantine')).items).toMatchObject([{ source: 'fetch_order', cause: 'threat' }]);
});

it('withholds what an earlier, laxer policy let in', async () => {
  const session = await connect(newServer());
  const { call } = session;
  await call('register_agent', {
    agent_id: 'default',
    policy: { raksha: { exceptions: [{ content: HOSTILE }] } },
  });
  await call('record_trace', { ...FAILURE, input: HOSTILE, output: HOSTILE });
  await call('record_outcome', { success: true, note: HOSTILE });
  const { id } = await call('remember', { content: HOSTILE });
  await call('set_policy', { policy: {} });

  expect(await call('recall_memory', { query: 'zebra' })).toEqual({ memories: [], withheld: [id] });
  expect(await call('export_audit')).toMatchObject({
    verified: true,
    withheld_seqs: expect.arrayContaining([1]),
  });
  expect(await everything(session)).not.toMatch(/zebra\./i);
});

it('lets an item through once an operator has released it', async () => {
  const { call } = await connect();
  const args = { items: [HOSTILE_ITEM] };
  const [{ quarantine_id }] = (await call('build_context', args)).quarantined;
  await expect(call('release_quarantine', { quarantine_id, session_id: 'other' })).rejects.toThrow(
    /NOT_FOUND/,
  );
  expect(await call('release_quarantine', { quarantine_id })).toEqual({ status: 'released' });
  expect((await call('score_context', args)).items).toMatchObject([{ kept: true }]);
  expect((await call('build_context', args)).items).toEqual([HOSTILE_ITEM]);
});
