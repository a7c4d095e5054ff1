import { MemoryContentStore } from '@ojas/core';
import { describe, expect, it } from 'vitest';
import { numberedLines, setUp } from '../aahar.fixture.js';
import type { Aahar } from '../aahar.js';
import { openAiStep, user } from '../messages/conversation.fixture.js';

function cutResult(aahar: Aahar, label: string, tool = 'read_log') {
  const messages = [user('Go'), ...openAiStep(1, [numberedLines(2000, label)], tool)];
  const { cuts } = aahar.trimMessages(messages, { tokenBudget: 4000 });
  return { tokens: cuts[0]?.tokens as number, ref: cuts[0]?.ref as string };
}

describe('originals', () => {
  it('eases off for a tool whose originals keep being asked for, and tightens again', () => {
    const { aahar } = setUp({ maxToolResultTokens: 200 });
    const asked = ['a', 'b', 'c', 'd', 'e'].map((label) => {
      const { tokens, ref } = cutResult(aahar, label);
      aahar.retrieveOriginal(ref);
      return Math.ceil(tokens / 200);
    });
    expect(asked).toEqual([1, 1, 2, 2, 4]);
    expect(cutResult(aahar, 'f', 'other_tool').tokens).toBeLessThanOrEqual(200);
    expect(cutResult(aahar, 'a').tokens, 'an earlier cut stays as it was').toBeLessThanOrEqual(200);
    expect(
      ['g', 'h', 'i', 'j', 'k', 'l'].map((label) => cutResult(aahar, label).tokens).at(-1),
    ).toBeLessThanOrEqual(200);
  });

  it("moves a site's items ahead, to fit whole, once its cuts keep being asked for", () => {
    const { aahar } = setUp({ tokenBudget: 500 });
    const cutIds = [1, 2, 3].map((page) => {
      const { cuts } = aahar.filter([
        { id: 'wiki', content: numberedLines(35, `wiki${page}`) },
        { id: 'docs', source: `https://docs.example/${page}`, content: numberedLines(35, `docs${page}`) },
      ]);
      aahar.retrieveOriginal(cuts[0]?.ref as string);
      return cuts[0]?.id;
    });
    expect(cutIds).toEqual(['docs', 'docs', 'wiki']);
  });

  it('returns a range, and explains a bad one', () => {
    const { aahar } = setUp();
    const { ref } = cutResult(aahar, 'a');
    expect(aahar.retrieveOriginal(ref, { unit: 'lines', from: 7, to: 7 })).toBe(
      'a 7 of the nightly build output',
    );
    expect(() => aahar.retrieveOriginal(ref, { unit: 'lines', from: 3000, to: 3001 })).toThrow(
      /there are 2000 lines/,
    );
    expect(() => aahar.retrieveOriginal(ref, { unit: 'lines', from: 2, to: 1 })).toThrow(
      /must not end before/,
    );
    expect(() => aahar.retrieveOriginal(ref, { unit: 'elements', from: 1, to: 1 })).toThrow(/no JSON/);
  });

  it('lets the oldest go, and says so', () => {
    const { aahar, log, contents } = setUp({ maxOriginals: 2 });
    const [first, second] = ['a', 'b', 'c'].map((label) => cutResult(aahar, label).ref) as [string, string];
    expect(() => aahar.retrieveOriginal(first)).toThrow(expect.objectContaining({ code: 'NOT_FOUND' }));
    expect(aahar.retrieveOriginal(second)).toBe(numberedLines(2000, 'b'));
    expect(contents.get(`original:${first}`)).toBeUndefined();
    expect(log.getEvents().filter(({ eventType }) => eventType === 'original_released')).toHaveLength(1);
  });

  it('still trims when the store is full', () => {
    const { aahar } = setUp({}, { contents: new MemoryContentStore({ maxChars: 10 }) });
    expect(cutResult(aahar, 'a')).toEqual({ tokens: expect.any(Number), ref: undefined });
  });
});
