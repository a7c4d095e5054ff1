import type { ContextItem } from '@ojas/core';
import { expect, it } from 'vitest';
import { OVERLOAD, setUp } from '../chikitsa.fixture.js';
import type { RepairExecutor } from '../repair/repair-executor.js';
import { createContextResetExecutor, createRegroundingExecutor } from './context.js';

const ITEMS: ContextItem[] = [
  { id: 'task', content: 'Book a room.', pinned: true, group: 'brief' },
  { id: 'dates', content: 'In May.', group: 'brief' },
  { id: 'noise', content: 'Cookie notice.' },
];

function agentWith(items: ContextItem[]) {
  const context = [...items];
  // Changing the list in place shows whether an executor took its own copy.
  const access = {
    getContext: () => context,
    setContext: (next: ContextItem[]) => context.splice(0, Infinity, ...next),
  };
  const { chikitsa, diagnose } = setUp();
  const repair = async (executor: RepairExecutor, passes = true) =>
    (await chikitsa.repair(diagnose(OVERLOAD), { executors: [executor], verifier: () => passes })).status;
  return { context, access, repair };
}

it('resets to the pinned items and their groups, and then has nothing to clear', async () => {
  const { context, access, repair } = agentWith(ITEMS);
  expect(await repair(createContextResetExecutor(access))).toBe('verified');
  expect(context.map(({ id }) => id)).toEqual(['task', 'dates']);
  expect(await repair(createContextResetExecutor(access))).toBe('failed');
});

it('regrounds with one reminder, however often it runs', async () => {
  const { context, access, repair } = agentWith(ITEMS);
  const executor = createRegroundingExecutor({ ...access, getInstructions: () => 'Stay under $90.' });
  await repair(executor);
  await repair(executor);
  expect(context).toEqual([
    ...ITEMS,
    expect.objectContaining({ pinned: true, content: expect.stringContaining('Stay under $90.') }),
  ]);
});

it('puts the context back when the check fails', async () => {
  const { context, access, repair } = agentWith(ITEMS);
  expect(await repair(createContextResetExecutor({ ...access, keep: () => false }), false)).toBe(
    'rolled-back',
  );
  expect(await repair(createRegroundingExecutor({ ...access, getInstructions: () => 'Go.' }), false)).toBe(
    'rolled-back',
  );
  expect(context).toEqual(ITEMS);
});
