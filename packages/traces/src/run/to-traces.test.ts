import { moduleContext, parseTrace } from '@ojas/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromOpenAiMessages } from '../formats/openai-chat.js';
import { assistant, calling, outline, result, user } from '../reading/read.fixture.js';
import { runUsage } from './run-usage.js';
import { toTraces } from './to-traces.js';

describe('toTraces', () => {
  it('joins each call to its result, under the agent that made it', () => {
    const run = fromOpenAiMessages(
      [
        user('Tides?'),
        {
          ...calling(['a', 'tide', '{"port":"Brest"}'], ['b', 'moon']),
          name: 'pilot',
          timestamp: '2026-01-01T00:00:00Z',
        },
        { ...result('b', 'Error: cloudy'), name: 'moon', timestamp: '2026-01-01T00:00:02Z' },
        result('a', 'High at 6'),
      ],
      'r1',
    );
    expect(toTraces(run)).toMatchObject([
      {
        kind: 'prompt',
        step: 0,
        runId: 'r1',
        agentId: 'user',
        action: 'user',
        output: 'Tides?',
        tokensUsed: 0,
      },
      { kind: 'model', step: 1, agentId: 'pilot', input: 'tide, moon', output: '' },
      {
        kind: 'tool',
        step: 2,
        agentId: 'pilot',
        action: 'moon',
        success: false,
        durationMs: 2000,
        tokensUsed: 0,
      },
      { kind: 'tool', step: 3, agentId: 'pilot', action: 'tide', input: '{"port":"Brest"}', success: true },
    ]);
  });

  it('keeps a call with no result, and a result with no call', () => {
    const run = fromOpenAiMessages([calling(['a', 'tide']), result('z', 'stray')]);
    expect(outline(run)).toEqual(['assistant:', 'tide({}): (no result)', 'unknown(): stray']);
    expect(toTraces(run).map((trace) => trace.unanswered)).toEqual([undefined, true, undefined]);
  });

  it.each([['same'], [undefined]])('pairs in order when every call has the id %s', (id) => {
    const run = fromOpenAiMessages([
      calling([id, 'lost']),
      calling([id, 'one'], [id, 'two']),
      result('same', '1'),
      result('same', '2'),
    ]);
    expect(outline(run).slice(1)).toEqual([
      'lost({}): (no result)',
      'assistant:',
      'one({}): 1',
      'two({}): 2',
    ]);
  });

  it("lets the format's own flag overrule the text", () => {
    const run = fromOpenAiMessages([
      { ...result('a', 'Error: a quotation'), is_error: false },
      { ...result('b', 'fine'), is_error: true },
    ]);
    expect(toTraces(run).map((trace) => trace.success)).toEqual([true, false]);
  });

  it("never shows the run's label", () => {
    const run = fromOpenAiMessages([user('Hi'), assistant('Hello')]);
    expect(toTraces({ ...run, success: false })).toEqual(toTraces({ ...run, success: true }));
  });

  it('gives valid traces in step order, with every call once and all the usage', () => {
    const id = fc.constantFrom('a', 'b', 'c');
    const name = fc.constantFrom('read', 'x'.repeat(600));
    const message = fc.oneof(
      fc.string().map(user),
      fc.array(fc.tuple(id, name), { maxLength: 3 }).map((calls) => calling(...calls)),
      fc.tuple(id, fc.string()).map((pair) => result(...pair)),
    );
    const context = moduleContext();
    const property = fc.property(fc.array(message, { maxLength: 20 }), (messages) => {
      const run = fromOpenAiMessages(messages);
      const traces = toTraces(run).map((trace) => parseTrace(trace, context));
      const steps = traces.map((trace) => trace.step ?? -1);
      expect(steps).toEqual(steps.toSorted((a, b) => a - b));
      expect(new Set(steps).size).toBe(messages.length);
      const calls = run.messages.flatMap((read) => read.toolCalls ?? []);
      expect(traces.filter((trace) => trace.kind === 'tool' && trace.input === '{}')).toHaveLength(
        calls.length,
      );
      const inputTokens = traces.reduce((sum, trace) => sum + (trace.usage?.inputTokens ?? 0), 0);
      expect(inputTokens).toBe(runUsage(run).inputTokens);
    });
    fc.assert(property, { seed: 1 });
  });
});
