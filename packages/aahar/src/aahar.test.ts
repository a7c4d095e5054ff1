import type { ContextItem } from '@ojas/core';
import { describe, expect, it } from 'vitest';
import { filler, idsOf, itemsOf, numberedLines, setUp } from './aahar.fixture.js';
import { Aahar } from './aahar.js';

describe('Aahar', () => {
  it('works with no set-up, and returns the very objects that it was given', () => {
    const items = itemsOf({ a: 'First note.', b: '第二条 <|endoftext|>' });
    const { items: kept, omitted } = new Aahar().filter(items);
    expect(kept[0]).toBe(items[0]);
    expect([kept.length, omitted]).toEqual([2, []]);
    expect(new Aahar().filter([], { query: 'anything' }).items).toEqual([]);
  });

  it('names the valid range of a setting or an option', () => {
    expect(() => new Aahar({ tokenBudget: -1 })).toThrow(/tokenBudget must be a finite number of at least 0/);
    expect(() => new Aahar({ budget: 5 } as never)).toThrow(/valid names are tokenBudget/);
    expect(() => new Aahar().filter([], { tokenBudget: Number.NaN })).toThrow(/tokenBudget must be/);
    expect(() => new Aahar().filter('text' as never)).toThrow(/Context items must be of type array/);
  });

  it.each([Number.NaN, -1, Infinity])('rejects %d as a score, a risk or a count, with the id', (bad) => {
    const item: ContextItem = { id: 'culprit', content: 'text' };
    expect(() => new Aahar().filter([{ ...item, relevanceScore: bad }])).toThrow(/"culprit": relevanceScore/);
    expect(() => new Aahar().filter([item], { risks: new Map([[item, bad]]) })).toThrow(/"culprit": risk/);
    expect(() => new Aahar({}, { tokenEstimator: () => bad }).filter([item])).toThrow(
      /"culprit".*tokenEstimator/,
    );
  });

  it('scores as it would filter, and records nothing', () => {
    const { aahar, log } = setUp({ tokenBudget: 60 });
    const items = itemsOf({ cake: 'Bake for an hour.', long: `${filler(20)} Tides follow the moon.` });
    expect(aahar.score(items, { query: 'tides' })).toEqual([
      { id: 'cake', relevance: 0, tokens: 5, kept: false, reason: 'off_topic' },
      { id: 'long', relevance: expect.closeTo(1, 0), tokens: expect.any(Number), kept: true },
    ]);
    expect(aahar.score(items)[0]?.relevance).toBeNull();
    expect(log.head.seq).toBe(0);
    expect(idsOf(aahar.filter(items, { query: 'tides' }).items)).toEqual(['long']);
  });

  it('has the same state live, replayed, and restored from a checkpoint', () => {
    const policy = { tokenBudget: 120, maxOriginals: 3 };
    const live = setUp(policy);
    const round = (index: number) => {
      const { cuts } = live.aahar.filter([
        { id: 'log', source: 'ci', content: numberedLines(50, `run${index}`) },
      ]);
      live.aahar.retrieveOriginal(cuts[0]?.ref as string);
      live.aahar.trimMessages([{ role: 'user', content: 'Hello' }]);
    };
    [1, 2, 3].forEach(round);
    const checkpoint = live.log.checkpoint();
    [4, 5].forEach(round);

    const [replayed, resumed] = [setUp(policy), setUp(policy)];
    replayed.log.restore({ events: live.log.getEvents() });
    resumed.log.restore({ checkpoint, events: live.log.getEvents({ afterSeq: checkpoint.head.seq }) });
    for (const { log, aahar } of [replayed, resumed]) {
      expect(log.checkpoint()).toEqual(live.log.checkpoint());
      expect(aahar.assess()).toEqual(live.aahar.assess());
    }
  });
});
