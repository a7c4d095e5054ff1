import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type AgentAdapter, errorMessage, OjasError, settleWithin } from '@ojas/core';
import { AgentProcess } from './agent-process.js';

/** Loading may have the whole of a scenario's time, but a short time-out must not refuse a slow import. */
const MIN_LOAD_MS = 10_000;

export interface ModuleLifetime {
  timeoutMs: number;
  /** Ends the wait for the first load. */
  cancelled: AbortSignal;
  /** Ends the agent's process. */
  closed: AbortSignal;
}

/**
 * The agent in a module, run in a child process, so that no hang, crash or open handle of its own can
 * keep the command from finishing. A process that died is replaced at the next call.
 */
export async function moduleAgent(
  path: string,
  { timeoutMs, cancelled, closed }: ModuleLifetime,
): Promise<AgentAdapter> {
  const unusable = (problem: string): OjasError =>
    new OjasError('INVALID_INPUT', `${path} cannot be loaded: ${problem}`);
  if (!existsSync(path)) throw unusable('there is no such file.');
  const url = pathToFileURL(path).href;

  let host = new AgentProcess();
  let loading = host.channel.call('load', url);
  const kill = (): void => host.kill();
  closed.addEventListener('abort', kill);
  cancelled.addEventListener('abort', kill);
  const loadMs = Math.max(timeoutMs, MIN_LOAD_MS);
  const loaded = await settleWithin(loadMs, () => loading);
  cancelled.removeEventListener('abort', kill);
  cancelled.throwIfAborted();
  if (loaded.status === 'timed_out') throw unusable(`it took more than ${loadMs} ms.`);
  if (loaded.status === 'rejected') throw unusable(errorMessage(loaded.reason));

  async function ready(): Promise<AgentProcess> {
    await host.probed;
    closed.throwIfAborted();
    if (host.channel.closed) {
      host = new AgentProcess();
      loading = host.channel.call('load', url);
    }
    await loading;
    return host;
  }

  const remote: Required<AgentAdapter> = {
    process: async (task, context, signal) => (await ready()).process(task, context, undefined, signal),
    processWithTools: async (task, context, tools, signal) =>
      (await ready()).process(task, context, tools, signal),
    injectMemory: async (memory) => (await ready()).channel.call('injectMemory', memory),
    removeMemory: async (id) => (await ready()).channel.call('removeMemory', id),
  };
  return {
    process: remote.process,
    ...Object.fromEntries(loaded.value.map((method) => [method, remote[method]])),
  };
}
