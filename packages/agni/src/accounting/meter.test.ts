import { type AgentTrace, charBasedTokenEstimator, moduleContext, parseTrace } from '@ojas/core';
import { describe, expect, it } from 'vitest';
import { call, PRICES, turn } from '../agni.fixture.js';
import { Agni } from '../agni.js';
import type { AgniPolicy } from '../policy.js';

function usageOf(traces: AgentTrace[], policy: AgniPolicy = { prices: PRICES }) {
  const agni = new Agni(policy, { tokenEstimator: charBasedTokenEstimator });
  for (const trace of traces) agni.recordTrace(trace);
  return agni.getUsage();
}

describe('counting tokens', () => {
  const text = { input: 'a'.repeat(40), output: 'b'.repeat(20) };

  it.each([
    [{ tokensUsed: 7, inputTokens: 100, outputTokens: 50 }, 7, 0],
    [{ inputTokens: 100, outputTokens: 50 }, 150, 0],
    [{ usage: { prompt_tokens: 30, completion_tokens: 4 } }, 34, 0],
    [{ inputTokens: 100 }, 105, 105],
    [{}, 15, 15],
    [{ success: false, tokensUsed: 9 }, 9, 0],
  ])('reads %j as %i tokens, %i of them estimated', (fields, tokens, estimatedTokens) => {
    expect(usageOf([turn({ ...text, ...fields })])).toMatchObject({ tokens, estimatedTokens });
  });

  it.each([Number.NaN, -1, Infinity, 1e308])(
    'refuses %d tokens by the trace id, and charges nothing',
    (tokensUsed) => {
      const agni = new Agni();
      expect(() => agni.recordTrace(turn({ id: 't7', tokensUsed }))).toThrow('Trace "t7"');
      expect(agni.getUsage().calls).toBe(0);
    },
  );

  it('refuses an estimator that returns NaN', () => {
    const agni = new Agni({}, { tokenEstimator: () => Number.NaN });
    expect(() => agni.recordTrace(call({ id: 't1' }))).toThrow('Trace "t1": the token estimator must return');
  });

  it('measures without recording', () => {
    const context = moduleContext();
    const agni = new Agni({}, context);
    const trace = parseTrace(call(), context);
    expect(agni.measure(trace)).toEqual(agni.measure(trace));
    expect(context.log.head.seq).toBe(0);
  });
});

describe('pricing', () => {
  const million = { inputTokens: 1e6, outputTokens: 0 };

  it('prices cache reads and writes at their own rates, however they are reported', () => {
    const apart = {
      input_tokens: 5,
      cache_read_input_tokens: 128_955,
      cache_creation_input_tokens: 1253,
      output_tokens: 10,
    };
    const within = {
      input_tokens: 130_213,
      input_token_details: { cache_read: 128_955, cache_creation: 1253 },
      output_tokens: 10,
    };
    for (const usage of [apart, within]) {
      const report = usageOf([turn({ model: 'small', usage })]);
      expect(report.inputTokens).toBe(130_213);
      expect(report.costUsd).toBeCloseTo((5 * 2 + 128_955 * 0.2 + 1253 * 2.5 + 10 * 10) / 1e6, 12);
    }
  });

  it.each([
    ['small-2030-01-02', 2],
    ['maker/small-20300102', 2],
    ['small-pro', null],
    ['constructor', null],
    [undefined, null],
  ])('finds for the model %s the price %s', (model, costUsd) => {
    expect(usageOf([turn({ model, ...million })]).costUsd).toBe(costUsd);
  });

  it('uses the default model only where none is named', () => {
    const policy = { prices: PRICES, defaultModel: 'small' };
    expect(usageOf([turn(million)], policy).costUsd).toBe(2);
    expect(usageOf([turn({ ...million, model: 'other' })], policy).costUsd).toBeNull();
  });

  it('gives a lower bound when only some tokens have a price', () => {
    const report = usageOf([turn({ model: 'small', ...million }), turn({ model: 'other', tokensUsed: 5 })]);
    expect(report).toMatchObject({ costUsd: null, knownCostUsd: 2, unpricedTokens: 5 });
  });

  it('keeps the cost known across traces of no tokens, which alone say nothing', () => {
    expect(usageOf([turn({ model: 'small', ...million }), call({ tokensUsed: 0 })]).costUsd).toBe(2);
    expect(usageOf([call({ tokensUsed: 0 })]).costUsd).toBeNull();
  });

  it('splits a bare total by the size of the reply', () => {
    const report = usageOf([turn({ model: 'small', tokensUsed: 1000, output: 'a'.repeat(400) })]);
    expect(report.costUsd).toBeCloseTo((900 * 2 + 100 * 10) / 1e6, 12);
  });

  it('bills a long prompt wholly at the long-context rates', () => {
    const longContext = { aboveInputTokens: 1e6, inputPerMillion: 4, outputPerMillion: 20 };
    const policy = { prices: { small: { ...PRICES.small, longContext } }, defaultModel: 'small' };
    expect(usageOf([turn(million)], policy).costUsd).toBe(2);
    expect(usageOf([turn({ inputTokens: 2e6, outputTokens: 1e6 })], policy).costUsd).toBe(28);
  });
});

describe('waste', () => {
  it('counts a failed call by its tokens, or by its size if it reports none', () => {
    const failed = { success: false, input: 'a'.repeat(40), output: 'b'.repeat(40) };
    const report = usageOf([call({ ...failed, tokensUsed: 500 }), call({ ...failed, tokensUsed: 0 })]);
    expect(report).toMatchObject({ wastedCalls: 2, wastedTokens: 520 });
  });

  it.each([
    ['the same call and result', [call(), call({ input: 'moon' }), call()], 1],
    ['a changed result', [call(), call({ output: 'four rows' })], 0],
    [
      'swapped arguments and result',
      [call({ input: 'a', output: 'b' }), call({ input: 'b', output: 'a' })],
      0,
    ],
    ['another run', [call({ runId: '1' }), call({ runId: '2' })], 0],
    ['a repeat after a new message', [call(), call({ kind: 'prompt', action: 'user' }), call()], 0],
    ['model turns with no text', [turn(), turn()], 0],
  ])('judges %s', (_, traces, wastedCalls) => {
    expect(usageOf(traces).wastedCalls).toBe(wastedCalls);
  });
});
