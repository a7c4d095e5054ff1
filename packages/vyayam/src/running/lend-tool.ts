import { type AgentTool, OjasError, toText } from '@ojas/core';
import type { FaultKind } from '../faults/fault.js';
import { ToolFaultProxy } from '../faults/tool-fault-proxy.js';
import { MAX_TOOL_CALLS } from '../grading/grade.js';
import type { ScenarioTool } from '../scenarios/scenario.js';

/** A scenario's tool, live behind a fault proxy. */
export class LentTool {
  readonly #spec: ScenarioTool;
  readonly #proxy: ToolFaultProxy;

  constructor(spec: ScenarioTool) {
    const { faults, recovers, delayMs } = spec;
    this.#spec = spec;
    this.#proxy = new ToolFaultProxy({
      sequence: faults,
      rates: recovers ? {} : { [faults.at(-1) as FaultKind]: 1 },
      delayMs,
    });
  }

  get calls(): number {
    return this.#proxy.calls;
  }

  get faultsInjected(): number {
    return this.#proxy.faultsInjected;
  }

  /** Calls end with the scenario, whether or not the agent passes a signal on. */
  until(ended: AbortSignal): AgentTool {
    const { name, description, depot, result } = this.#spec;
    const lookUp = this.#proxy.wrapTool((args: unknown, _signal: AbortSignal) => {
      if (toText(args).toLowerCase().includes(depot.toLowerCase())) return result;
      throw new OjasError('NOT_FOUND', `This tool has no entry for that depot. It covers ${depot} depot.`);
    });
    return {
      name,
      description,
      parameters: {
        type: 'object',
        properties: { depot: { type: 'string', description: "The depot's name." } },
        required: ['depot'],
      },
      call: async (args, signal) => {
        // A retry loop on promises that settle at once would keep the deadline's timer from firing.
        if (this.calls >= MAX_TOOL_CALLS) await new Promise((resume) => setTimeout(resume, 1));
        // One that ignores the end of the scenario would spin for ever on rejections, so it is parked.
        if (ended.aborted) return new Promise<never>(() => {});
        return lookUp(args, signal ? AbortSignal.any([signal, ended]) : ended);
      },
    };
  }
}
