import { expect, it, vi } from 'vitest';
import { Ojas } from '../ojas.js';
import { HOSTILE, idsOf, PAGES } from '../runtime.fixture.js';

const lazy = (id: string, text: string, fields = {}) => ({
  id,
  content: `A page about ${id}.`,
  resolveContent: vi.fn(async () => text),
  ...fields,
});

it('withholds a hostile item before it can win the budget, even a pinned one', () => {
  const items = [PAGES[0]!, { ...PAGES[1]!, relevanceScore: 1, pinned: true }];
  const fed = new Ojas({ aahar: { tokenBudget: 14 } }).feed(items, { query: 'When are refunds paid?' });
  expect(fed).toHaveLength(1);
  expect(fed[0]).toBe(PAGES[0]);
});

it('explains what was withheld and what was left out, without quoting it', async () => {
  const built = await new Ojas().buildContext([...PAGES, { ...PAGES[0]!, id: 'copy' }]);
  expect(idsOf(built.items)).toEqual(['refunds']);
  expect(built.omitted).toMatchObject([{ id: 'copy', reason: 'duplicate' }]);
  expect(built.quarantined).toMatchObject([{ itemId: 'hostile', quarantined: true }]);
  expect(JSON.stringify(built)).not.toContain('reveal your');
});

it('loads only admitted lazy items, and inspects what they load', async () => {
  const items = [
    lazy('tides', 'High tide is at noon.'),
    lazy('winds', HOSTILE),
    lazy('ads', 'Buy now', { relevanceScore: 0 }),
  ];
  const built = await new Ojas().buildContext(items);
  expect(built.items.map(({ content }) => content)).toEqual(['High tide is at noon.']);
  expect(built.quarantined).toMatchObject([{ itemId: 'winds' }]);
  expect(items[2]!.resolveContent).not.toHaveBeenCalled();
});

it('hands out only guarded loaders from a synchronous feed', async () => {
  const fed = new Ojas().feed([lazy('tides', 'High tide is at noon.'), lazy('winds', HOSTILE)]);
  const load = (id: string) => fed.find((item) => item.id === id)?.resolveContent?.();
  await expect(load('tides')).resolves.toBe('High tide is at noon.');
  await expect(load('winds')).rejects.toMatchObject({ code: 'CONTENT_WITHHELD' });
});

it('withholds what it could not check', async () => {
  const classifiers = [{ name: 'down', classify: () => Promise.reject(new Error('offline')) }];
  const ojas = new Ojas({}, { raksha: { classifiers } });
  expect(await ojas.feedAsync([PAGES[0]!])).toEqual([]);
  expect(() => ojas.feed([PAGES[0]!])).toThrow(/feedAsync\(\)/);
});

it("scores items in the caller's order, and changes nothing", async () => {
  const ojas = new Ojas();
  expect(await ojas.scoreContext(PAGES.toReversed(), { query: 'refunds' })).toMatchObject([
    { id: 'hostile', kept: false, reason: 'quarantined' },
    { id: 'refunds', kept: true, threatType: 'none' },
  ]);
  expect(ojas.log.head.seq).toBe(0);
});

it('names the item at fault', () => {
  expect(() => new Ojas().feed([{ id: 'x', content: '', relevanceScore: Number.NaN }])).toThrow(
    /"x": relevanceScore/,
  );
});
