import { type AgentAdapter, errorMessage, type Memory, type ModuleContext, settleWithin } from '@ojas/core';
import type { CommitResult } from '@ojas/nidra';
import type { Modules } from '../modules.js';

export interface RecoveryResult extends Partial<Omit<CommitResult, 'committed'>> {
  /** If false, nothing was stored or marked, `reason` says why, and the same call can be made again. */
  recovered: boolean;
  memoriesCreated: number;
  reason?: string;
}

function notRecovered(reason: string): RecoveryResult {
  return { recovered: false, memoriesCreated: 0, reason };
}

/** Analyse, screen, inject, commit. The store changes only in the last step. */
export class Recovery {
  readonly #modules: Modules;
  readonly #context: ModuleContext;
  readonly #timeoutMs: number;
  /** What each agent took in cycles that then failed, so that a retry does not give it a second copy. */
  readonly #delivered = new WeakMap<AgentAdapter, Map<string, string>>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(modules: Modules, context: ModuleContext, injectTimeoutMs = 30_000) {
    this.#modules = modules;
    this.#context = context;
    this.#timeoutMs = injectTimeoutMs;
  }

  /** Cycles take turns: two at once would inject the same memories. */
  run(agent: AgentAdapter | undefined): Promise<RecoveryResult> {
    const cycle = this.#queue.then(() => this.#cycle(agent));
    this.#queue = cycle.catch(() => undefined);
    return cycle;
  }

  async #cycle(agent: AgentAdapter | undefined): Promise<RecoveryResult> {
    const { nidra, raksha, chikitsa } = this.#modules;
    const analysis = await nidra.analyseUnprocessed();

    const accepted: Memory[] = [];
    for (const memory of analysis.memories) {
      const { action, content, confidence, verdict } = await raksha.checkMemoryWriteAsync(memory);
      // A refusal that says nothing about the memory must not use up the traces behind it.
      if (!verdict.complete) return notRecovered('A memory could not be inspected in full.');
      if (action !== 'reject') accepted.push({ ...memory, content, confidence });
    }
    if (chikitsa.isSafeMode()) return notRecovered('Safe mode is on, so memory writes are refused.');

    const failure = agent && (await this.#inject(agent, accepted));
    if (failure !== undefined) return notRecovered(failure);

    const { committed, ...counts } = nidra.commitAnalysis(analysis, { accepted });
    if (!committed) return notRecovered('Memory was consolidated or rolled back during this cycle.');
    if (agent) this.#delivered.delete(agent);
    return { recovered: true, ...counts };
  }

  /** Returns why the agent did not take them all, if it did not. */
  async #inject(agent: AgentAdapter, memories: readonly Memory[]): Promise<string | undefined> {
    const delivered = this.#delivered.get(agent) ?? new Map<string, string>();
    this.#delivered.set(agent, delivered);
    for (const [injected, memory] of memories.entries()) {
      if (delivered.get(memory.id) === memory.content) continue;
      const outcome = await settleWithin(this.#timeoutMs, () => agent.injectMemory?.({ ...memory }));
      if (outcome.status === 'fulfilled') {
        delivered.set(memory.id, memory.content);
        continue;
      }
      const error = errorMessage(outcome.reason);
      this.#context.log.append({
        eventType: 'recovery_injection_failed',
        detectedBy: 'runtime',
        agentId: this.#context.agentId,
        severity: 'medium',
        details: { memoryId: memory.id, error, injected },
        recommendedAction: 'Call recover() again once the agent can take memories.',
      });
      return `The agent did not take a memory: ${error}`;
    }
    return undefined;
  }
}
