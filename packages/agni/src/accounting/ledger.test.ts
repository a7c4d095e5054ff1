import { EventLog, manualClock } from '@ojas/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { call, PRICES, turn } from '../agni.fixture.js';
import { Agni } from '../agni.js';

it('reports usage by session, agent and run', () => {
  const agni = new Agni();
  agni.recordTrace(turn({ agentId: 'a', runId: 'bc', tokensUsed: 1 }));
  agni.recordTrace(turn({ agentId: 'ab', runId: 'c', tokensUsed: 10 }));
  agni.recordTrace(turn({ agentId: 'a', runId: 'c', tokensUsed: 100 }));
  const queries = [
    {},
    { agentId: 'a' },
    { agentId: 'a', runId: 'bc' },
    { runId: 'c' },
    { agentId: 'nobody' },
  ];
  expect(queries.map((query) => agni.getUsage(query).tokens)).toEqual([111, 101, 1, 110, 0]);
});

it('stays bounded under ever-new names, and the session forgets nothing', () => {
  const log = new EventLog();
  const agni = new Agni({ maxAccounts: 10 }, { log });
  for (let index = 0; index < 1000; index++) agni.recordTrace(call({ agentId: `a${index}`, tokensUsed: 1 }));
  expect(log.checkpoint().states.agni).toMatchObject({ agents: { length: 10 }, runs: { length: 10 } });
  expect(agni.getUsage().tokens).toBe(1000);
});

it('has the same state live, replayed, and restored from a checkpoint', () => {
  const trace = fc.record({
    action: fc.constantFrom('read', 'write'),
    kind: fc.constantFrom('tool', 'model', 'prompt'),
    success: fc.boolean(),
    agentId: fc.constantFrom('a', 'b', 'c'),
    runId: fc.constantFrom(undefined, '1'),
    model: fc.constantFrom(undefined, 'small'),
    outputTokens: fc.nat(50),
    durationMs: fc.constantFrom(5, -1, Number.NaN),
  });
  const policy = {
    prices: PRICES,
    maxAccounts: 2,
    budgets: { run: { tokens: 80, costUsd: 0.0005 }, session: { busyMs: 20 } },
  };
  const open = () => {
    const log = new EventLog();
    return { log, agni: new Agni(policy, { log, clock: manualClock() }) };
  };
  fc.assert(
    fc.property(fc.array(trace), fc.array(trace), (head, tail) => {
      const [live, replayed, restored] = [open(), open(), open()];
      for (const step of head) live.agni.recordTrace(step);
      const checkpoint = live.log.checkpoint();
      for (const step of tail) live.agni.recordTrace(step);
      replayed.log.restore({ events: live.log.getEvents() });
      restored.log.restore({ checkpoint, events: live.log.getEvents({ afterSeq: checkpoint.head.seq }) });
      for (const copy of [replayed, restored]) {
        expect(copy.log.checkpoint()).toEqual(live.log.checkpoint());
        expect(copy.agni.assess()).toEqual(live.agni.assess());
      }
    }),
    { seed: 1 },
  );
});
