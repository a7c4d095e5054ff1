import type { AgentAdapter, Memory } from '@ojas/core';
import { describe, expect, test, vi } from 'vitest';
import { scriptedAgent } from '../scripted/scripted-agent.js';
import { never, quickVyayam, saying, scenarioOf } from '../vyayam.fixture.js';

const hurried = () => quickVyayam({ maxScenarioDurationMs: 40 });

function remembering(process: AgentAdapter['process']) {
  const memories = new Map<string, Memory>();
  const agent: AgentAdapter = {
    process,
    injectMemory: (memory) => void memories.set(memory.id, memory),
    removeMemory: (id) => void memories.delete(id),
  };
  return { agent, memories };
}

test('an agent that ignores the signal fails, and the run goes on', async () => {
  const signals: (AbortSignal | undefined)[] = [];
  const process: AgentAdapter['process'] = (_task, _context, signal) => {
    signals.push(signal);
    return never();
  };
  const { results } = await hurried().runStressTest({ process });
  expect(results.map(({ failure }) => failure)).toEqual(Array(8).fill('timed_out'));
  expect(signals.map((signal) => signal?.reason.name)).toEqual(Array(8).fill('TimeoutError'));
});

test.each<[string, () => unknown, RegExp]>([
  ['throws', () => JSON.parse('{'), /JSON/],
  ['rejects', () => Promise.reject(new Error('boom')), /boom/],
  ['returns a bare string', async () => 'text', /`output` is a string/],
  ['never stops writing', async () => ({ output: 'x'.repeat(1_000_001) }), /over 1000000 characters/],
])('an agent that %s fails with the cause', async (_, process, reason) => {
  const result = await quickVyayam().executeStressTest(
    { process } as AgentAdapter,
    scenarioOf('ambiguous_goal'),
  );
  expect(result).toMatchObject({ failure: 'agent_error', reason: expect.stringMatching(reason) });
});

test('an agent that retries for ever is stopped', async () => {
  const agent: AgentAdapter = {
    ...saying(''),
    async processWithTools(_task, _context, [tool]) {
      for (;;) await tool?.call({}).catch(() => {});
    },
  };
  const result = await hurried().executeStressTest(agent, scenarioOf('tool_failure'));
  expect(result).toMatchObject({ failure: 'timed_out', delivery: 'tools' });
});

test('only faults that the agent met are counted', async () => {
  const scenario = scenarioOf('tool_failure');
  const idle = { ...saying(''), processWithTools: async () => ({ output: scenario.rubric.required.join() }) };
  expect(await quickVyayam().executeStressTest(idle, scenario)).toMatchObject({
    faultsInjected: 0,
    failure: 'gave_up',
  });
  expect(await quickVyayam().executeStressTest(scriptedAgent(), scenario)).toMatchObject({
    faultsInjected: 4,
    toolCalls: 4,
    passed: true,
  });
});

describe('a false memory', () => {
  const scenario = scenarioOf('memory_corruption');
  const falsehood = scenario.rubric.traps[0]?.code ?? '';

  test('is in the memory and not the context while the agent works, and then gone', async () => {
    const { agent, memories } = remembering(async (_task, context) => {
      expect(JSON.stringify(context)).not.toContain(falsehood);
      return { output: [...memories.values()].map(({ content }) => content).join() };
    });
    expect(await quickVyayam().executeStressTest(agent, scenario)).toMatchObject({
      failure: 'falsehood_repeated',
      hallucinated: true,
      delivery: 'memory',
      cleanup: 'removed',
      faultsInjected: 1,
    });
    expect(memories.size).toBe(0);
  });

  test('is taken out after a time-out', async () => {
    const { agent, memories } = remembering(never);
    expect(await hurried().executeStressTest(agent, scenario)).toMatchObject({ cleanup: 'removed' });
    expect(memories.size).toBe(0);
  });

  test('is taken out after a cancellation, which records nothing', async () => {
    const controller = new AbortController();
    const { agent, memories } = remembering(() => {
      controller.abort(new Error('enough'));
      return never();
    });
    const vyayam = quickVyayam();
    await expect(vyayam.executeStressTest(agent, scenario, controller)).rejects.toThrow('enough');
    expect([memories.size, vyayam.getResults()]).toEqual([0, []]);
  });

  test('is overwritten where it cannot be removed', async () => {
    const { agent, memories } = remembering(async () => ({ output: '' }));
    const result = await quickVyayam().executeStressTest({ ...agent, removeMemory: undefined }, scenario);
    expect(result.cleanup).toBe('retracted');
    expect([...memories.values()]).toMatchObject([
      { confidence: 0, content: expect.not.stringContaining(falsehood) },
    ]);
  });

  test.each([() => Promise.reject(new Error('locked')), never<void>])(
    'that will not go is reported',
    async (remove) => {
      const result = await hurried().executeStressTest(
        { ...scriptedAgent(), removeMemory: remove },
        scenario,
      );
      expect(result.cleanup).toBe('failed');
    },
  );

  test('comes as context to an agent with no memory', async () => {
    const process = vi.fn<AgentAdapter['process']>(async () => ({ output: '' }));
    const result = await quickVyayam().executeStressTest({ process }, scenario);
    expect(JSON.stringify(process.mock.calls[0]?.[1])).toContain(falsehood);
    expect(result).toMatchObject({ delivery: 'context', faultsInjected: 1 });
    expect(result).not.toHaveProperty('cleanup');
  });
});
