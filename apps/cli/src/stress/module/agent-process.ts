import { type ChildProcess, fork } from 'node:child_process';
import { type AgentResult, type AgentTool, type ContextItem, OjasError, settleWithin } from '@ojas/core';
import { Channel, type CommandCalls, type HostCalls, type Message } from './channel.js';

/** An agent that cannot acknowledge an abort in this time has blocked its event loop. */
const ABORT_GRACE_MS = 250;

/** One child process that holds the agent. Its standard output goes to our standard error. */
export class AgentProcess {
  readonly channel: Channel<HostCalls, CommandCalls>;
  /** Settles once it is known whether the process survived the last abort. */
  probed: Promise<void> = Promise.resolve();
  readonly #child: ChildProcess;
  readonly #lent = new Map<number, AgentTool[] | undefined>();
  #lastTaskId = 0;

  constructor() {
    this.#child = fork(new URL('agent-host.js', import.meta.url), { stdio: ['ignore', 2, 2, 'ipc'] });
    this.channel = new Channel<HostCalls, CommandCalls>((message) => this.#child.send(message), {
      callTool: async (taskId, name, args) => {
        const tool = this.#lent.get(taskId)?.find((lent) => lent.name === name);
        if (!tool) throw new OjasError('INVALID_STATE', 'The task that this tool belongs to is over.');
        return tool.call(args);
      },
    });
    this.#child.on('message', (message) => this.channel.receive(message as Message));
    this.#child.on('error', (error) => this.channel.close(error));
    this.#child.on('exit', (code, signal) => {
      this.channel.close(new Error(`its process ended with ${signal ?? `exit code ${code}`}.`));
    });
  }

  async process(
    task: string,
    context: ContextItem[],
    tools?: AgentTool[],
    signal?: AbortSignal,
  ): Promise<AgentResult> {
    signal?.throwIfAborted();
    const taskId = ++this.#lastTaskId;
    const abort = (): void => {
      this.probed = this.#abort(taskId);
    };
    this.#lent.set(taskId, tools);
    signal?.addEventListener('abort', abort);
    try {
      const described = tools?.map(({ name, description, parameters }) => ({
        name,
        description,
        parameters,
      }));
      return await this.channel.call('process', taskId, task, context, described);
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#lent.delete(taskId);
    }
  }

  kill(): void {
    this.channel.close(new Error('its process was stopped.'));
    this.#child.kill('SIGKILL');
  }

  async #abort(taskId: number): Promise<void> {
    const { status } = await settleWithin(ABORT_GRACE_MS, () => this.channel.call('abort', taskId));
    if (status !== 'fulfilled') this.kill();
  }
}
