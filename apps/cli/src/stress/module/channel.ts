import {
  type AgentAdapter,
  type AgentResult,
  type AgentTool,
  type ContextItem,
  errorMessage,
  type Memory,
} from '@ojas/core';

/** What the agent's process does for the command. */
export interface HostCalls {
  load(url: string): Promise<(keyof AgentAdapter)[]>;
  process(
    taskId: number,
    task: string,
    context: ContextItem[],
    tools?: Omit<AgentTool, 'call'>[],
  ): Promise<AgentResult>;
  abort(taskId: number): Promise<void>;
  injectMemory(memory: Memory): Promise<void>;
  removeMemory(id: string): Promise<void>;
}

/** What the command does for the agent's process. */
export interface CommandCalls {
  callTool(taskId: number, name: string, args: unknown): Promise<string>;
}

type Calls<Side> = Record<keyof Side, (...args: never[]) => Promise<unknown>>;

export type Message =
  | { kind: 'call'; id: number; method: string; args: never[] }
  | { kind: 'return'; id: number; value: unknown }
  | { kind: 'throw'; id: number; message: string; code?: unknown; status?: unknown };

/** Calls in both directions over a child process's IPC channel. */
export class Channel<Remote extends Calls<Remote>, Local extends Calls<Local>> {
  readonly #send: (message: Message) => void;
  readonly #local: Local;
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #closedBy: Error | undefined;

  constructor(send: (message: Message) => void, local: Local) {
    this.#send = send;
    this.#local = local;
  }

  get closed(): boolean {
    return this.#closedBy !== undefined;
  }

  call<Method extends keyof Remote & string>(
    method: Method,
    ...args: Parameters<Remote[Method]>
  ): ReturnType<Remote[Method]> {
    return new Promise((resolve, reject) => {
      if (this.#closedBy) throw this.#closedBy;
      const id = ++this.#lastId;
      this.#send({ kind: 'call', id, method, args });
      this.#pending.set(id, { resolve, reject });
    }) as ReturnType<Remote[Method]>;
  }

  /** The agent's own code may use the channel too, so anything unfamiliar is ignored. */
  receive(message: Message | null): void {
    if (message?.kind === 'call') {
      void this.#serve(message);
    } else if (message?.kind === 'return' || message?.kind === 'throw') {
      const waiting = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.kind === 'return') waiting?.resolve(message.value);
      else
        waiting?.reject(
          Object.assign(new Error(message.message), { code: message.code, status: message.status }),
        );
    }
  }

  close(reason: Error): void {
    this.#closedBy ??= reason;
    for (const waiting of this.#pending.values()) waiting.reject(reason);
    this.#pending.clear();
  }

  async #serve({ id, method, args }: Message & { kind: 'call' }): Promise<void> {
    try {
      this.#send({ kind: 'return', id, value: await this.#local[method as keyof Local](...args) });
    } catch (error) {
      const { code, status } = Object(error) as Record<string, unknown>;
      this.#send({ kind: 'throw', id, message: errorMessage(error), code, status });
    }
  }
}
