import type { ContextItem } from '@ojas/core';
import { describe, expect, it, vi } from 'vitest';
import { filler, idsOf, itemsOf, reasonsOf, setUp } from '../aahar.fixture.js';

describe('materialise', () => {
  it('loads only what was admitted, and filter loads nothing', async () => {
    const [wanted, unwanted] = [vi.fn(() => 'High water is at noon.'), vi.fn(() => 'Shade.')];
    const items = itemsOf({
      tides: { content: 'A table of tides', resolveContent: wanted },
      ferns: { content: 'On ferns', resolveContent: unwanted },
    });
    const { aahar } = setUp();
    aahar.filter(items, { query: 'tides' });
    const selection = await aahar.materialise(items, { query: 'tides' });
    expect(selection.items).toEqual([{ id: 'tides', content: 'High water is at noon.' }]);
    expect([wanted.mock.calls.length, unwanted.mock.calls.length]).toEqual([1, 0]);
  });

  it('screens the whole text, then cuts it to the budget', async () => {
    const full = `${filler(30)} Tides peak at noon.`;
    const screen = vi.fn((loaded: ContextItem[]) => loaded);
    const items = itemsOf({ page: { content: '', resolveContent: async () => full } });
    const selection = await setUp().aahar.materialise(items, { query: 'tides', tokenBudget: 15, screen });
    expect(screen.mock.calls).toEqual([[[{ id: 'page', content: full }]]]);
    expect(selection.items[0]?.content).toBe('… Tides peak at noon.');
  });

  it('uses what the screen returns, even for a pinned item, and stores nothing that it withheld', async () => {
    const { aahar, log } = setUp({ tokenBudget: 30 });
    const items = itemsOf({
      bad: { content: 'a', pinned: true, resolveContent: () => filler(30) },
      fixed: { content: 'b', resolveContent: () => 'raw' },
    });
    const selection = await aahar.materialise(items, { screen: () => [{ id: 'fixed', content: 'clean' }] });
    expect([selection.items, reasonsOf(selection)]).toEqual([
      [{ id: 'fixed', content: 'clean' }],
      { bad: 'withheld' },
    ]);
    expect(log.getEvents().map(({ eventType }) => eventType)).toEqual(['context_selected']);
    await expect(
      aahar.materialise(items, { screen: () => Promise.reject(new Error('down')) }),
    ).rejects.toThrow('down');
  });

  it('reports loaders that throw, hang or return no text, and drops their groups', async () => {
    const items = itemsOf({
      throws: { content: 'a', group: 'pair', resolveContent: () => Promise.reject(new Error('gone')) },
      mate: { content: 'Goes with it.', group: 'pair' },
      hangs: { content: 'b', resolveContent: () => new Promise(() => {}) },
      wrong: { content: 'c', resolveContent: () => 7 as never },
      fine: { content: 'd', resolveContent: () => 'Loaded.' },
    });
    const selection = await setUp({ timeoutMs: 5 }).aahar.materialise(items);
    expect(idsOf(selection.items)).toEqual(['fine']);
    expect(selection.omitted.map(({ reason, error }) => [reason, error])).toEqual([
      ['load_failed', 'gone'],
      ['group_omitted', undefined],
      ['load_failed', 'No answer within 5 ms.'],
      ['load_failed', 'resolveContent must return a string.'],
    ]);
  });

  it('finds repeats in the loaded text, not in the stand-ins', async () => {
    const lazy = (text: string) => ({ content: 'stand-in', resolveContent: () => text });
    const selection = await setUp().aahar.materialise(
      itemsOf({ a: lazy('Tides.'), b: lazy('Ferns.'), c: lazy('Tides.') }),
    );
    expect(reasonsOf(selection)).toEqual({ c: 'duplicate' });
  });
});
