import { EventLog, manualClock, sum } from '@ojas/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { call, PRICES, turn } from '../agni.fixture.js';
import { Agni } from '../agni.js';
import type { AgniPolicy } from '../policy.js';

function setUp(policy: AgniPolicy) {
  const log = new EventLog();
  const clock = manualClock(1e6);
  const agni = new Agni(policy, { log, clock });
  const alerts = () => log.getEvents().filter(({ eventType }) => eventType.startsWith('budget_'));
  return { agni, log, clock, alerts };
}

describe('token budgets', () => {
  it('warn once and then stop for good, with one event for each', () => {
    const { agni, alerts } = setUp({ budgets: { run: { tokens: 100 } } });
    const actions = [70, 10, 10, 10, 0].map(
      (tokensUsed, step) => agni.recordTrace(turn({ tokensUsed, step })).action,
    );
    expect(actions).toEqual(['continue', 'warn', 'continue', 'stop', 'stop']);
    expect(alerts()).toMatchObject([
      { eventType: 'budget_warning', causes: [2], details: { rule: 'run_token_budget', step: 1 } },
      {
        eventType: 'budget_exceeded',
        details: { step: 3, message: "The run's token budget is spent: 100 of 100 used." },
      },
    ]);
  });

  it('hold each run, each agent and the session apart', () => {
    const { agni } = setUp({
      warnAt: 1,
      budgets: { run: { tokens: 10 }, agent: { tokens: 15 }, session: { tokens: 30 } },
    });
    const spend = (agentId: string, runId: string) =>
      agni.recordTrace(turn({ agentId, runId, tokensUsed: 8 }));
    expect(spend('a', '1').action).toBe('continue');
    expect(spend('a', '2')).toMatchObject({ action: 'stop', rule: 'agent_token_budget' });
    expect(spend('b', '1').action).toBe('continue');
    expect(spend('c', '1')).toMatchObject({ action: 'stop', rule: 'session_token_budget' });
    expect(agni.checkBudget({ agentId: 'new' }).action).toBe('stop');
  });

  it('are never passed by a caller who asks first', () => {
    fc.assert(
      fc.property(fc.nat(500), fc.array(fc.nat(100)), (limit, sizes) => {
        const { agni } = setUp({ budgets: { run: { tokens: limit } } });
        const allowed = sizes.filter((tokens) => {
          if (agni.checkBudget({ expected: { tokens } }).action === 'stop') return false;
          agni.recordTrace(turn({ tokensUsed: tokens }));
          return true;
        });
        expect(sum(allowed)).toBeLessThanOrEqual(limit);
        expect(allowed.length === sizes.length || sum(sizes) >= limit).toBe(true);
      }),
      { seed: 1 },
    );
  });

  it('let a smaller call through after refusing a large one', () => {
    const { agni } = setUp({ budgets: { run: { tokens: 100 } } });
    expect(agni.checkBudget({ expected: { tokens: 101 } })).toMatchObject({
      message: expect.stringContaining('no room for 101'),
    });
    expect(agni.checkBudget({ expected: { tokens: 100 } }).action).toBe('continue');
    expect(() => agni.checkBudget({ expected: { tokens: Number.NaN } })).toThrow('expected.tokens');
  });

  it('survive a restart, and can be raised at one', () => {
    const first = setUp({ budgets: { run: { tokens: 100 } } });
    first.agni.recordTrace(turn({ tokensUsed: 100 }));
    const restart = (tokens: number) => {
      const next = setUp({ budgets: { run: { tokens } } });
      next.log.restore({ events: first.log.getEvents() });
      return next;
    };
    expect(restart(100).agni.checkBudget().action).toBe('stop');
    const raised = restart(200);
    expect(raised.agni.checkBudget().action).toBe('continue');
    raised.agni.recordTrace(turn({ tokensUsed: 100 }));
    expect(raised.alerts()).toHaveLength(2);
  });
});

describe('money budgets', () => {
  const policy = { prices: PRICES, budgets: { agent: { costUsd: 1 } } };

  it('stop at the limit despite floating point', () => {
    const { agni } = setUp(policy);
    const dime = turn({ model: 'small', inputTokens: 50_000, outputTokens: 0 });
    const decisions = Array.from({ length: 10 }, () => agni.recordTrace(dime));
    expect(decisions.findIndex(({ action }) => action === 'stop')).toBe(9);
  });

  it.each(['warn', 'stop'] as const)('never take an unknown cost for nothing: %s', (onUnknownCost) => {
    const { agni } = setUp({ ...policy, onUnknownCost });
    const decision = agni.recordTrace(turn({ model: 'other', tokensUsed: 5 }));
    expect(decision).toMatchObject({ action: onUnknownCost, rule: 'agent_cost_unknown' });
  });
});

describe('time budgets', () => {
  it('follow the clock between steps', () => {
    const { agni, clock } = setUp({ budgets: { run: { elapsedMs: 1000 } } });
    agni.recordTrace(call({ durationMs: 100 }));
    const actions = [600, 100, 100, 100].map((ms) => {
      clock.advance(ms);
      return agni.checkBudget().action;
    });
    expect(actions).toEqual(['continue', 'warn', 'warn', 'stop']);
  });

  it('are neither refunded nor spent by a clock that runs backwards', () => {
    const { agni, clock } = setUp({ budgets: { run: { elapsedMs: 1000 } } });
    agni.recordTrace(call({ durationMs: 300 }));
    clock.advance(-500_000);
    expect(agni.recordTrace(call({ durationMs: Number.NaN })).action).toBe('continue');
    expect(agni.getUsage()).toMatchObject({ elapsedMs: 300, busyMs: 300 });
  });

  it('can leave out idle time', () => {
    const { agni, clock } = setUp({ budgets: { agent: { busyMs: 1000 } } });
    agni.recordTrace(call({ durationMs: 500 }));
    clock.advance(1e9);
    expect(agni.checkBudget().action).toBe('continue');
    expect(agni.recordTrace(call({ durationMs: 500 }))).toMatchObject({ rule: 'agent_busy_time_budget' });
  });
});

it('refuses a limit that could never be reached, or a misspelt one', () => {
  expect(() => new Agni({ budgets: { run: { tokens: Number.NaN } } })).toThrow('budgets.run.tokens must be');
  expect(() => new Agni({ budgets: { run: { token: 5 } } } as AgniPolicy)).toThrow('valid names are tokens');
});

describe('finding the account', () => {
  const budgets = { run: { tokens: 100 } };

  it('keeps apart, and still stops, accounts whose ids the log redacts', () => {
    const log = new EventLog({}, { redact: (text) => text.replace(/\w+@example\.org/g, '[email]') });
    const agni = new Agni({ budgets }, { log });
    const spent = { agentId: 'one@example.org', runId: 'for one@example.org' };
    agni.recordTrace(turn({ ...spent, tokensUsed: 150 }));

    expect(agni.checkBudget(spent).action).toBe('stop');
    expect(agni.getUsage(spent).tokens).toBe(150);
    expect(log.getEvents({ eventType: 'budget_exceeded' })).toHaveLength(1);
    expect(agni.recordTrace(turn({ ...spent, agentId: 'two@example.org', tokensUsed: 1 })).action).toBe(
      'continue',
    );
    expect(JSON.stringify(log.getEvents())).not.toContain('example.org');
  });

  it('stops a run that is asked for without its agent', () => {
    const agni = new Agni({ budgets });
    agni.recordTrace(turn({ agentId: 'writer', runId: 'spent', tokensUsed: 150 }));
    expect(['spent', 'new'].map((runId) => agni.checkBudget({ runId }).action)).toEqual(['stop', 'continue']);
  });
});
