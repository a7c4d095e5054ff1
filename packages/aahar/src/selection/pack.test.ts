import { type ContextItem, sum } from '@ojas/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  count,
  expectBudgetTooSmall,
  filler,
  idsOf,
  itemsOf,
  numberedLines,
  reasonsOf,
  setUp,
} from '../aahar.fixture.js';

describe('fitting the budget', () => {
  const report = { id: 'report', content: `${filler(10)} The lighthouse was lit in 1871. ${filler(10, 10)}` };

  it('cuts an item only when it would not fit whole, and keeps its original', () => {
    const { aahar } = setUp();
    const query = 'When was the lighthouse lit?';
    expect(aahar.filter([report], { query, tokenBudget: count(report.content) }).items[0]).toBe(report);
    const { items, cuts } = aahar.filter([report], { query, tokenBudget: 14 });
    expect(items).toEqual([{ id: 'report', content: '… The lighthouse was lit in 1871. …' }]);
    expect(aahar.retrieveOriginal(cuts[0]?.ref as string)).toBe(report.content);
  });

  it('keeps the best item whole ahead of many short, weak ones', () => {
    const best = { id: 'best', content: `${filler(400)} The old lighthouse keeper retired.` };
    const weak = Array.from({ length: 900 }, (_, at) => ({
      id: `weak${at}`,
      content: `Lighthouse keeper wanted, post ${at}.`,
    }));
    const options = { query: 'old lighthouse keeper', tokenBudget: count(best.content) + 50 };
    expect(setUp().aahar.filter([...weak, best], options).items[0]).toBe(best);
  });

  it('never cuts with cutToFit off, and goes on to what does fit', () => {
    const selection = setUp({ tokenBudget: 30, cutToFit: false }).aahar.filter([
      report,
      { id: 'note', content: 'Hi.' },
    ]);
    expect([idsOf(selection.items), reasonsOf(selection)]).toEqual([['note'], { report: 'over_budget' }]);
  });

  it('refuses pinned items that cannot fit, and says what would', () => {
    expect(() => setUp({ tokenBudget: 5 }).aahar.filter([{ ...report, pinned: true }])).toThrow(
      expect.objectContaining({
        code: 'BUDGET_TOO_SMALL',
        details: { minimumTokens: count(report.content), tokenBudget: 5 },
      }),
    );
  });

  it('counts the marker against the budget', () => {
    const items = itemsOf({ a: filler(1, 1), b: filler(1, 2), c: filler(1, 3), blank: '' });
    const { items: kept, tokens } = setUp({ tokenBudget: 40, omissionMarker: true }).aahar.filter(items);
    expect(idsOf(kept)).toEqual(['a', 'b', 'ojas:omitted']);
    expect(kept.at(-1)?.content).toBe('[ojas:omitted 2 items: 1 over budget, 1 noise]');
    expect(tokens).toBe(sum(kept.map(({ content }) => count(content))));
  });
});

describe('for any pile', () => {
  const word = fc.constantFrom('tide', 'Moon', 'harbour.', 'not', '42', '长城', '\n', 'Varnek', '😀', 'the');
  const text = fc.array(word, { maxLength: 80, size: 'max' }).map((parts) => parts.join(' '));
  const content = fc.oneof(
    text,
    fc.json(),
    fc.string({ unit: 'binary' }),
    fc.nat(60).map((lines) => numberedLines(lines, '  x')),
  );
  const fields = {
    content,
    title: text,
    relevanceScore: fc.double({ min: 0, max: 2, noNaN: true }),
    trust: fc.double({ min: 0, max: 1, noNaN: true }),
    timestamp: fc.constantFrom('2020', '2026-05-01', '2999-01-01'),
    tier: fc.constantFrom('hot', 'warm', 'cold'),
    pinned: fc.nat(7).map((roll) => roll === 0),
    group: fc.constantFrom('one', 'two', undefined, undefined),
  };
  const pile = fc
    .array(fc.record(fields, { requiredKeys: ['content'] }), { maxLength: 12 })
    .map((items): ContextItem[] => items.map((item, index) => Object.freeze({ ...item, id: String(index) })));
  // The second does not add up across pieces, and the third gives fractions.
  const estimator = fc.constantFrom(
    count,
    (given: string) => Math.ceil(given.length ** 1.2 / 8),
    (given: string) => given.length / 3,
  );

  it('stays in budget, keeps pinned items and whole groups, accounts for all, and repeats itself', () => {
    const property = fc.property(
      pile,
      fc.option(text, { nil: undefined }),
      fc.nat(500),
      fc.boolean(),
      estimator,
      (items, query, tokenBudget, omissionMarker, tokenEstimator) => {
        const run = () =>
          setUp({ tokenBudget, omissionMarker }, { tokenEstimator }).aahar.filter(items, { query });
        const tokensOf = (some: ContextItem[]) => sum(some.map((item) => tokenEstimator(item.content)));
        const mates = (item: ContextItem) =>
          items.filter((other) => other === item || (item.group && other.group === item.group));
        const required = items.filter((item) => mates(item).some(({ pinned }) => pinned));
        if (tokensOf(required) > tokenBudget) {
          expectBudgetTooSmall(run);
          return;
        }

        const selection = run();
        expect(tokensOf(selection.items)).toBeLessThanOrEqual(tokenBudget + 1e-9);
        expect(selection.tokens).toBeCloseTo(tokensOf(selection.items));
        for (const item of required) expect(selection.items).toContain(item);
        for (const item of selection.items.filter(({ group }) => group)) {
          for (const mate of mates(item)) expect(selection.items).toContain(mate);
        }
        const accounted = idsOf([...selection.items, ...selection.omitted]).filter(
          (id) => id !== 'ojas:omitted',
        );
        expect(accounted.sort()).toEqual(idsOf(items).sort());
        for (const { relevance } of setUp().aahar.score(items, { query }))
          expect(relevance ?? 0).toBeLessThanOrEqual(1);
        expect(run()).toEqual(selection);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 400 });
  });
});
