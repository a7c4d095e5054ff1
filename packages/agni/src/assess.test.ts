import { EventLog } from '@ojas/core';
import { expect, it } from 'vitest';
import { call, turn } from './agni.fixture.js';
import { Agni } from './agni.js';

it('knows nothing without data', () => {
  const { score, dimensions, recommendations } = new Agni({ budgets: { session: { tokens: 5 } } }).assess();
  expect([score, ...Object.values(dimensions)]).toEqual(Array(6).fill(null));
  expect(recommendations).toEqual([]);
});

it('computes each dimension from the traces, and changes nothing', () => {
  const log = new EventLog();
  const agni = new Agni({ budgets: { run: { tokens: 1000 } } }, { log });
  agni.recordTrace(turn({ inputTokens: 70, outputTokens: 30, durationMs: 10 }));
  agni.recordTrace(call({ tokensUsed: 100, durationMs: 10 }));
  agni.recordTrace(turn({ inputTokens: 90, outputTokens: 10, durationMs: 20 }));
  agni.recordTrace(call({ tokensUsed: 100, durationMs: 60, success: false }));
  const before = log.checkpoint();
  expect(agni.assess()).toEqual({
    score: 68,
    dimensions: {
      tokenEfficiency: 0.75,
      toolEconomy: 0.5,
      reasoningEfficiency: 0.75,
      latencyEfficiency: 0.4,
      costPressure: 0.4,
    },
    recommendations: [expect.stringContaining('1 of 4 calls')],
  });
  expect(log.checkpoint()).toEqual(before);
});

it('does not read an unknown cost as no pressure', () => {
  const agni = new Agni({ budgets: { run: { costUsd: 1 } } });
  agni.recordTrace(turn({ tokensUsed: 1e9 }));
  expect(agni.assess().dimensions.costPressure).toBeNull();
});
