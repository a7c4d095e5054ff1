import { describe, expect, it } from 'vitest';
import { filler, itemsOf, setUp } from '../aahar.fixture.js';

// Each has six tokens.
const [TIDES, FERNS] = ['Tides follow the moon.', 'Ferns like deep shade.'];

describe('assess', () => {
  it('knows nothing without data', () => {
    for (const { score, dimensions } of [setUp().aahar.assess(), setUp().aahar.assess([])]) {
      expect([score, ...Object.values(dimensions)]).toEqual(Array(6).fill(null));
    }
  });

  it('measures the latest selections', () => {
    const { aahar } = setUp({ tokenBudget: 60 });
    aahar.filter(itemsOf({ a: { content: TIDES, trust: 1 }, copy: TIDES, again: TIDES, off: FERNS }), {
      query: 'tides',
    });
    expect(aahar.assess()).toEqual({
      score: 80,
      dimensions: {
        contextQuality: 1,
        cognitiveLoad: 0.1,
        attentionFocus: 1,
        signalToNoise: 0.5,
        tokenEfficiency: 0.5,
      },
      recommendations: [expect.stringContaining('off-topic'), expect.stringContaining('repeated')],
    });
  });

  it('judges given items as they stand, even over budget, and changes nothing', () => {
    const { aahar, log } = setUp({ tokenBudget: 5 });
    const { dimensions } = aahar.assess(
      itemsOf({ a: { content: TIDES, trust: 1, pinned: true }, copy: TIDES }),
    );
    expect(dimensions).toMatchObject({
      contextQuality: 0.5,
      cognitiveLoad: 1,
      attentionFocus: null,
      tokenEfficiency: 0.5,
    });
    expect([log.head.seq, aahar.assess().score]).toEqual([0, null]);
  });
});

describe('context_overload_detected', () => {
  it('is raised once for each overload of each agent', () => {
    const { aahar, log } = setUp({ tokenBudget: 20 });
    const item = { content: filler(2), relevanceScore: 0.6 };
    const heavy = itemsOf({ a: item, b: item });
    for (const items of [heavy, heavy, [], heavy]) aahar.filter(items);
    aahar.filter(heavy, { agentId: 'other' });
    const overloads = log.getEvents().filter(({ eventType }) => eventType === 'context_overload_detected');
    expect(overloads.map(({ agentId }) => agentId)).toEqual(['agent', 'agent', 'other']);
    expect(overloads[0]?.details).toEqual({
      tokens: 50,
      tokenBudget: 20,
      averageRelevance: 0.6,
      duplicateRatio: 0.5,
    });
  });
});
