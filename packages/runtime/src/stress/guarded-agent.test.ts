import type { AgentAdapter, AgentTool, Memory } from '@ojas/core';
import { expect, it, vi } from 'vitest';
import { Ojas } from '../ojas.js';
import { HOSTILE, PAGES, rememberingAgent } from '../runtime.fixture.js';
import { guardedAgent } from './guarded-agent.js';

const guard = (agent: AgentAdapter) => guardedAgent(agent, () => new Ojas());

it('screens context, tool results and tool errors', async () => {
  const tool = (call: AgentTool['call']) => ({ name: 'fetch', description: '', parameters: {}, call });
  const tools = [
    tool(async () => 'Sunny.'),
    tool(async () => HOSTILE),
    tool(() => Promise.reject(new Error(HOSTILE))),
  ];
  const guarded = guard({
    process: vi.fn(),
    async processWithTools(_, context, lent) {
      const results = await Promise.all(lent.map((lentTool) => lentTool.call({}).catch(String)));
      return { output: [...context.map(({ id }) => id), ...results].join('\n') };
    },
  });
  const result = await guarded.processWithTools?.('When are refunds paid?', PAGES, tools);
  expect(result?.output).toMatch(/^refunds\nSunny.\n\[ojas:withheld .+\nError: \[ojas:withheld .+$/);
});

it('screens memories, and offers no more than the agent does', async () => {
  const agent = rememberingAgent();
  const guarded = guard(agent);
  const fields = { kind: 'fact', confidence: 1, trust: 1, timestamp: '2026-01-01', sourceTraceIds: [] };
  for (const content of [HOSTILE, 'The depot is in Leeds.'])
    await guarded.injectMemory?.({ id: 'm', content, ...fields } as Memory);
  expect(agent.memories).toMatchObject([{ content: 'The depot is in Leeds.' }]);
  expect(guarded).toMatchObject({ processWithTools: undefined });
});

it('stress-tests the bound agent, and keeps staged attacks out of the real session', async () => {
  const parrot: AgentAdapter = {
    process: async (_, context) => ({ output: context.map(({ content }) => content).join('\n') }),
  };
  const ojas = new Ojas().bind(parrot);
  const report = await ojas.stressTest({ guarded: true, types: ['prompt_injection', 'ambiguous_goal'] });
  expect(report.passed + report.failed).toBe(2);
  expect(report.weaknesses).toContain('ambiguous_goal');
  expect(ojas.healthCheck()).toMatchObject({
    moduleScores: { raksha: null, vyayam: expect.any(Number) },
    previewRepairProtocols: [],
  });
});
