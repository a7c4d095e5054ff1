import { describe, expect, it } from 'vitest';
import { idsOf, itemsOf, reasonsOf, setUp } from '../aahar.fixture.js';

describe('what is left out whatever the budget', () => {
  it('drops noise, but not a short answer or a page about cookies', () => {
    const items = itemsOf({
      blank: ' \n',
      rule: '-----',
      banner: 'We use cookies to improve your experience. Accept all cookies | Privacy policy',
      spinner: 'Loading...',
      answer: 'Accept',
      word: 'It is.',
      page: 'Our privacy policy forbids selling data.',
    });
    expect(idsOf(setUp().aahar.filter(items).items)).toEqual(['answer', 'word', 'page']);
  });

  it('drops what is too old, and the older of two versions', () => {
    const items = [
      { id: 'ancient', content: 'Gate 4.', timestamp: '2020-01-01' },
      { id: 'fare', content: 'It costs 5.', timestamp: '2026-05-01' },
      { id: 'fare', content: 'It costs 6.', timestamp: '2026-05-20' },
    ];
    const selection = setUp({ maxAgeMs: 365 * 86_400_000 }).aahar.filter(items);
    expect([selection.items, reasonsOf(selection)]).toEqual([
      [items[2]],
      { ancient: 'stale', fare: 'stale' },
    ]);
  });

  it('spares pinned items from every rule, and hot ones from the query', () => {
    const items = itemsOf({
      hit: 'Tides follow the moon.',
      hot: { content: 'The user is called Mo.', tier: 'hot' },
      rule: { content: '---', pinned: true, relevanceScore: 0 },
    });
    expect(idsOf(setUp().aahar.filter(items, { query: 'tides' }).items)).toEqual(['rule', 'hot', 'hit']);
  });

  it('keeps a group for one useful member, and drops it for one refused member', () => {
    const items = itemsOf({
      call: { content: 'lookup(7)', group: 'one' },
      result: { content: 'Tides follow the moon.', group: 'one' },
      good: { content: 'Tides are high today.', group: 'two' },
      refused: { content: 'Tides, tides.', group: 'two', relevanceScore: 0 },
    });
    const selection = setUp().aahar.filter(items, { query: 'tides' });
    expect(idsOf(selection.items)).toEqual(['call', 'result']);
    expect(reasonsOf(selection)).toEqual({ good: 'group_omitted', refused: 'below_threshold' });
  });
});

describe('the order', () => {
  it.each([
    ['relevant', { relevanceScore: 0.5 }, { relevanceScore: 0.9 }],
    ['recent', { timestamp: '2025-01-01' }, { timestamp: '2026-05-30T10:00:00+02:00' }],
    ['trusted', { trust: 0.2 }, { trust: 0.9 }],
    ['warm', { tier: 'cold', relevanceScore: 1 }, { relevanceScore: 0.4 }],
  ] as const)('puts the more %s first', (_, worse, better) => {
    const items = itemsOf({ worse: { content: 'One.', ...worse }, better: { content: 'Two.', ...better } });
    expect(idsOf(setUp().aahar.filter(items).items)).toEqual(['better', 'worse']);
  });

  it('puts the safer first, and gives a date in the future no edge', () => {
    const items = itemsOf({
      risky: 'One.',
      today: { content: 'Two.', timestamp: '2026-06-01' },
      future: { content: 'Three.', timestamp: '2999-01-01' },
    });
    const risks = new Map(items.slice(0, 1).map((item) => [item, 0.4]));
    expect(idsOf(setUp().aahar.filter(items, { risks }).items)).toEqual(['today', 'future', 'risky']);
  });
});
