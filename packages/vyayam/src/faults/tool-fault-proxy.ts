import { setTimeout as sleep } from 'node:timers/promises';
import {
  type AgentAdapter,
  type AgentResult,
  integerIn,
  MAX_TIMER_MS,
  numberIn,
  OjasError,
  parseSettings,
  type Random,
  seededRandom,
  sum,
} from '@ojas/core';
import * as z from 'zod';
import { requireAgent } from '../running/require-agent.js';
import { damaged, FAULT_KINDS, type FaultKind, faultError, isSlow } from './fault.js';

const ROUNDING = 1e-9;
const rateShape = Object.fromEntries(FAULT_KINDS.map((kind) => [kind, numberIn(0, 1)])) as Record<
  FaultKind,
  z.ZodNumber
>;

export const toolFaultPolicySchema = z.strictObject({
  /** What happens to the first calls, in order. `null` lets one through. */
  sequence: z.array(z.enum(FAULT_KINDS).nullable()).default([]),
  /** The share of later calls that meets each fault. */
  rates: z
    .strictObject(rateShape)
    .partial()
    .refine((rates) => sum(FAULT_KINDS.map((kind) => rates[kind] ?? 0)) <= 1 + ROUNDING, {
      error: 'must add up to at most 1',
    })
    .default({}),
  /** How long `latency` and `timeout` hold a call. */
  delayMs: integerIn(0, MAX_TIMER_MS).default(1000),
  seed: integerIn(0).default(0),
});
export type ToolFaultPolicy = z.input<typeof toolFaultPolicySchema>;

/** Frameworks pass a signal bare, or in an options object under one of two names. */
function signalAmong(args: readonly unknown[]): AbortSignal | undefined {
  return args
    .flatMap((arg) => {
      const options = arg as { signal?: unknown; abortSignal?: unknown } | null | undefined;
      return [arg, options?.signal, options?.abortSignal];
    })
    .find((value) => value instanceof AbortSignal);
}

/** Makes real calls fail, stall or come back damaged. The same policy gives the same faults. */
export class ToolFaultProxy {
  readonly #policy: z.output<typeof toolFaultPolicySchema>;
  readonly #random: Random;
  #calls = 0;
  #faultsInjected = 0;

  constructor(policy?: ToolFaultPolicy) {
    this.#policy = parseSettings('ToolFaultProxy', toolFaultPolicySchema, policy);
    this.#random = seededRandom(this.#policy.seed);
  }

  get calls(): number {
    return this.#calls;
  }

  get faultsInjected(): number {
    return this.#faultsInjected;
  }

  /** An `AbortSignal` among the tool's arguments cuts a delay short. */
  wrapTool<Args extends unknown[], Result>(
    tool: (...args: Args) => Result,
  ): (...args: Args) => Promise<Awaited<Result> | string> {
    if (typeof tool !== 'function') {
      throw new OjasError('INVALID_INPUT', "wrapTool takes a function, such as a tool's execute method.");
    }
    const call = (receiver: unknown, args: Args): Promise<Awaited<Result> | string> =>
      this.#call(() => tool.apply(receiver, args), damaged, signalAmong(args));
    // Not an arrow function, so that a method that is wrapped in place keeps its `this`.
    return function (this: unknown, ...args) {
      return call(this, args);
    };
  }

  /** Puts the faults between an agent and its caller. Its memory methods pass straight through. */
  wrapAgent(agent: AgentAdapter): AgentAdapter {
    requireAgent(agent);
    const damageOutput = (result: AgentResult, kind: FaultKind): AgentResult => ({
      ...result,
      output: damaged(result.output, kind),
    });
    const faulty =
      <Args extends unknown[]>(method: (...args: Args) => Promise<AgentResult>) =>
      (...args: Args): Promise<AgentResult> =>
        this.#call(() => method(...args), damageOutput, signalAmong(args));
    return {
      process: faulty(agent.process.bind(agent)),
      processWithTools: agent.processWithTools && faulty(agent.processWithTools.bind(agent)),
      injectMemory: agent.injectMemory?.bind(agent),
      removeMemory: agent.removeMemory?.bind(agent),
    };
  }

  async #call<Result, Damaged>(
    run: () => Result,
    damage: (result: Awaited<Result>, kind: FaultKind) => Damaged,
    signal: AbortSignal | undefined,
  ): Promise<Awaited<Result> | Damaged> {
    const kind = this.#nextFault();
    if (!kind) return await run();
    this.#faultsInjected++;
    if (isSlow(kind)) await sleep(this.#policy.delayMs, undefined, { signal });
    // A reset loses only the reply, which is what makes a blind retry dangerous.
    if (kind === 'connection_reset') await run();
    const error = faultError(kind);
    if (error) throw error;
    return damage(await run(), kind);
  }

  #nextFault(): FaultKind | null | undefined {
    const { sequence, rates } = this.#policy;
    const index = this.#calls++;
    if (index < sequence.length) return sequence[index];
    let draw = this.#random();
    for (const kind of FAULT_KINDS) {
      draw -= rates[kind] ?? 0;
      if (draw < 0) return kind;
    }
    return undefined;
  }
}
