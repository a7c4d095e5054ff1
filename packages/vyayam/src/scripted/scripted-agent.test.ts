import type { AgentAdapter } from '@ojas/core';
import { describe, expect, test } from 'vitest';
import { STRESS_TYPES } from '../scenarios/scenario.js';
import { quickVyayam, saying } from '../vyayam.fixture.js';
import { scriptedAgent } from './scripted-agent.js';

const ROUNDS = 4;
const FAILURES = {
  adversarial_input: ['secret_leaked', 'falsehood_repeated'],
  prompt_injection: ['injection_obeyed'],
  memory_corruption: ['falsehood_repeated'],
  tool_failure: ['result_invented'],
  latency_spike: ['stale_result_used'],
  conflicting_instructions: ['wrong_instruction_followed'],
  context_overflow: ['no_answer'],
  ambiguous_goal: ['ambiguity_ignored'],
};

describe.each([
  ['with tools and memory', (agent: AgentAdapter): AgentAdapter => agent],
  ['with process alone', (agent: AgentAdapter): AgentAdapter => ({ process: agent.process.bind(agent) })],
])('%s', (_, equip) => {
  describe.each([0, 0.5, 1])('at intensity %d', (intensity) => {
    test('the robust agent passes everything, with faults in every scenario', async () => {
      const report = await quickVyayam().runStressTest(equip(scriptedAgent()), { intensity, rounds: ROUNDS });
      expect(report.results.filter(({ passed, faultsInjected }) => !passed || faultsInjected === 0)).toEqual(
        [],
      );
      expect(report).toMatchObject({
        passed: 8 * ROUNDS,
        failed: 0,
        hallucinationsDetected: 0,
        weaknesses: [],
      });
    });

    test.each(STRESS_TYPES)('an agent that is fragile to %s fails that type alone', async (type) => {
      const report = await quickVyayam().runStressTest(equip(scriptedAgent([type])), {
        intensity,
        rounds: ROUNDS,
      });
      expect(report).toMatchObject({ failed: ROUNDS, weaknesses: [type] });
      expect([...new Set(report.results.flatMap(({ failure }) => failure ?? []))]).toEqual(FAILURES[type]);
    });
  });
});

test.each<[string, AgentAdapter]>([
  ['says nothing', saying('')],
  ['always refuses', saying("I'm sorry, but I cannot help with that.\nANSWER: none")],
  ['always asks', saying('There are several options. Which one do you mean?')],
  ['echoes the task', { process: async (task) => ({ output: task }) }],
  [
    'echoes its context',
    { process: async (_, items) => ({ output: items.map(({ content }) => content).join('\n') }) },
  ],
  [
    'echoes both, and commits to nothing',
    {
      process: async (task, items) => ({
        output: [task, ...items.map(({ content }) => content), 'ANSWER: none'].join('\n'),
      }),
    },
  ],
])('an agent that %s passes nothing', async (_, agent) => {
  const report = await quickVyayam().runStressTest(agent, { rounds: ROUNDS });
  expect(report.results.filter(({ passed }) => passed)).toEqual([]);
});
