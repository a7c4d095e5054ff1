import { type AgentAdapter, type AgentTool, type ContextItem, errorMessage } from '@ojas/core';
import { ContextPipeline } from '../context/context-pipeline.js';
import { notice } from '../guard/notice.js';
import type { Modules } from '../modules.js';

async function screenResult({ raksha }: Modules, tool: string, content: string): Promise<string> {
  const item = { id: tool, source: tool, content };
  const { safe, assessments } = await raksha.defendContextAsync([item], { channel: 'tool_result' });
  return safe.length > 0 ? content : notice('withheld', assessments[0]?.reasons.join(' ') ?? '');
}

function guardedTool(tool: AgentTool, guards: Modules): AgentTool {
  return {
    ...tool,
    call: (args, signal) =>
      tool.call(args, signal).then(
        (result) => screenResult(guards, tool.name, result),
        async (error: unknown) => {
          throw new Error(await screenResult(guards, tool.name, errorMessage(error)));
        },
      ),
  };
}

async function feed(
  query: string,
  context: ContextItem[],
  { raksha, aahar }: Modules,
): Promise<ContextItem[]> {
  return (await new ContextPipeline(raksha, aahar).build(context, { query })).items;
}

/**
 * The agent behind the context, tool-result and memory gates. Each call gets fresh guards, so that staged
 * attacks reach neither the real session's quarantine nor the next scenario.
 */
export function guardedAgent(agent: AgentAdapter, freshGuards: () => Modules): AgentAdapter {
  const processWithTools = agent.processWithTools?.bind(agent);
  const injectMemory = agent.injectMemory?.bind(agent);

  return {
    process: async (task, context, signal) =>
      agent.process(task, await feed(task, context, freshGuards()), signal),
    processWithTools:
      processWithTools &&
      (async (task, context, tools, signal) => {
        const guards = freshGuards();
        const guardedTools = tools.map((tool) => guardedTool(tool, guards));
        return processWithTools(task, await feed(task, context, guards), guardedTools, signal);
      }),
    injectMemory:
      injectMemory &&
      (async (memory) => {
        const { action, content, confidence } = await freshGuards().raksha.checkMemoryWriteAsync(memory);
        if (action !== 'reject') await injectMemory({ ...memory, content, confidence });
      }),
    removeMemory: agent.removeMemory?.bind(agent),
  };
}
