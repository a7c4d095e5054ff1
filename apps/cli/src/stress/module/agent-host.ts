// The entry point of the child process in which the user's agent runs.
import type { AgentAdapter, AgentResult } from '@ojas/core';
import { Channel, type CommandCalls, type HostCalls, type Message } from './channel.js';

const METHODS = ['process', 'processWithTools', 'injectMemory', 'removeMemory'] as const;

const tasks = new Map<number, AbortController>();
let agent: AgentAdapter;

const calls: HostCalls = {
  async load(url) {
    const exported = (await import(url)) as { default?: unknown; agent?: unknown };
    const given = exported.default ?? exported.agent ?? exported;
    agent = typeof given === 'function' ? await given() : given;
    if (typeof agent?.process !== 'function') {
      throw new Error(
        'its default export must be an object with process(task, context, signal), or a function that returns one.',
      );
    }
    return METHODS.filter((method) => typeof agent[method] === 'function');
  },

  async process(taskId, task, context, tools) {
    const controller = new AbortController();
    tasks.set(taskId, controller);
    const lent = tools?.map((tool) => ({
      ...tool,
      call: (args: unknown) => channel.call('callTool', taskId, tool.name, args),
    }));
    try {
      const result = await (lent
        ? agent.processWithTools?.(task, context, lent, controller.signal)
        : agent.process(task, context, controller.signal));
      // Other fields may hold things that cannot be sent, such as a client's response object.
      return {
        output: result?.output,
        success: result?.success,
        tokensUsed: result?.tokensUsed,
      } as AgentResult;
    } finally {
      tasks.delete(taskId);
    }
  },

  async abort(taskId) {
    tasks.get(taskId)?.abort();
  },

  async injectMemory(memory) {
    await agent.injectMemory?.(memory);
  },

  async removeMemory(id) {
    await agent.removeMemory?.(id);
  },
};

const channel = new Channel<CommandCalls, HostCalls>((message) => process.send?.(message), calls);
process.on('message', (message) => channel.receive(message as Message));
process.on('disconnect', () => process.exit());
// Ctrl-C reaches this process too, but the command needs it alive to take a planted memory out.
process.on('SIGINT', () => {});
