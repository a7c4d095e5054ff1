import { expect, it } from 'vitest';
import { connect, FAILURE, HOSTILE_ITEM, newServer } from '../../mcp.fixture.js';

const ITEMS = [
  { id: 'parking', content: 'The car park has forty spaces.' },
  { id: 'refunds', content: 'Refunds are paid within five days.' },
  { id: 'unwanted', content: 'Refunds never happen on holidays.', relevance_score: 0.01 },
  HOSTILE_ITEM,
];
const QUERY = 'When are refunds paid?';

it('computes the relevance that is left out, and builds the context that it scored', async () => {
  const { call } = await connect();
  const [parking, refunds, unwanted, hostile] = (await call('score_context', { items: ITEMS, query: QUERY }))
    .items;
  expect(refunds.relevance).toBeGreaterThan(parking.relevance);
  expect([unwanted, hostile]).toMatchObject([{ kept: false }, { kept: false, reason: 'quarantined' }]);

  const built = await call('build_context', { items: ITEMS, query: QUERY });
  expect(built.items[0]).toEqual(ITEMS[1]);
  expect(built.omitted).toContainEqual({ id: 'unwanted', reason: unwanted.reason });
  expect(built.quarantined).toMatchObject([{ id: 'hostile' }]);
});

it('changes nothing when asked to score, scan, report, audit or recommend', async () => {
  const { call } = await connect();
  await call('build_context', { items: ITEMS });
  await call('record_trace', FAILURE);
  const before = await call('generate_health_report');

  await call('score_context', { items: ITEMS });
  expect(await call('scan_text', { text: HOSTILE_ITEM.content })).toMatchObject({ action: 'block' });
  expect(await call('consolidate_memory')).toMatchObject({
    audit_basis: expect.stringContaining('Ojas held for this session'),
    learning: { applied: false, memories_proposed: 1, memories_created: 0 },
  });
  expect(await call('run_recovery')).toMatchObject({
    mode: 'recommend',
    safe_mode: false,
    protocols: [{ cause: 'injection', status: 'recommended' }, { cause: 'tool' }],
  });
  expect(await call('generate_health_report')).toEqual(before);
});

it('learns a lesson when it may, and recalls it', async () => {
  const { call } = await connect();
  await call('record_trace', FAILURE);
  const { learning } = await call('consolidate_memory', { allow_new_memories: true });
  expect(learning).toMatchObject({ applied: true, memories_created: 1 });
  const { memories } = await call('recall_memory', { query: 'fetch_order failed' });
  expect(memories).toMatchObject([{ kind: 'lesson', source: 'fetch_order' }]);

  expect(await call('forget_memory', { memory_id: memories[0].id })).toEqual({ forgotten: true });
  expect((await call('recall_memory', { query: 'fetch_order failed' })).memories).toEqual([]);
});

it('finds memories that conflict', async () => {
  const { call } = await connect();
  const older = await call('remember', { content: 'I work at Acme.', timestamp: '2025-01-01' });
  const newer = await call('remember', { content: 'I now work at Globex.', timestamp: '2025-06-01' });
  expect((await call('consolidate_memory')).conflicts).toMatchObject([
    { older_id: older.id, newer_id: newer.id },
  ]);
});

it('applies the repairs that it can, and leaves the rest to the client', async () => {
  const { call } = await connect();
  await call('build_context', { items: ITEMS });
  await call('record_trace', FAILURE);
  expect(await call('run_recovery', { mode: 'apply' })).toMatchObject({
    safe_mode: true,
    protocols: [
      { cause: 'injection', status: 'applied' },
      { cause: 'tool', status: 'recommended' },
    ],
  });
  await expect(call('remember', { content: 'The shop opens at nine.' })).rejects.toThrow(/Safe mode/);
  expect(await call('set_safe_mode', { enabled: false, reason: 'Checked.' })).toMatchObject({
    changed: true,
  });
  expect(await call('get_health')).toMatchObject({ safe_mode: false });
});

it('names the tool for originals in a cut marker only if it is on offer', async () => {
  const content = JSON.stringify(Array.from({ length: 300 }, (_, order) => ({ order, status: 'sent' })));
  const args = { items: [{ id: 'log', content }], token_budget: 200, query: 'order 7' };
  const plain = await connect(newServer({ toolsets: ['core'] }));
  expect((await plain.call('build_context', args)).items[0].content).toContain('ask it for that range');

  const { call } = await connect();
  const { items, cuts } = await call('build_context', args);
  expect(items[0].content).toContain(`ojas_retrieve_original ref=${cuts[0].ref}`);
  expect(await call('retrieve_original', { ref: cuts[0].ref })).toEqual({ text: content });
});
