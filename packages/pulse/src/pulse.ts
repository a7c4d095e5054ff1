import {
  type AgentTrace,
  BoundedMap,
  type HealthEvent,
  type ModuleContext,
  type ModuleHealth,
  type ModuleOptions,
  moduleContext,
  type ParsedTrace,
  parseSettings,
  parseTrace,
  scoreOf,
  type TraceSignals,
  traceEvent,
  toText,
  ratio,
  type LoopRule,
} from '@ojas/core';
import * as z from 'zod';
import { CONTINUE, type LoopDecision } from './loops/loop-decision.js';
import { loopPolicySchema, type LoopSettings } from './loops/loop-policy.js';
import { callPrint } from './signals/call-print.js';
import { SignalReader } from './signals/signal-reader.js';

export const calibrationModelSchema = z.looseObject({});
export type CalibrationModel = z.output<typeof calibrationModelSchema>;
export const pulsePolicySchema = z.strictObject({
  loops: loopPolicySchema.prefault({}),
  calibrationModel: calibrationModelSchema.optional(),
});
export type PulsePolicy = z.input<typeof pulsePolicySchema>;
export type PulseOptions = ModuleOptions;

export interface PlannedCall {
  action: string;
  input?: unknown;
  agentId?: string;
  runId?: string;
}

export interface OutcomePrediction {
  value: number | null;
  basis: string;
  reasons: string[];
}

export interface PulseDimensions {
  vitalSigns: number | null;
  degradationRisk: number | null;
  observabilityCoverage: number | null;
  eventsEmitted: number;
  activeAlerts: number;
}

interface Run {
  call?: number;
  result?: number;
  repeats: number;
  failed: boolean;
}

export class Pulse {
  readonly #context: ModuleContext;
  readonly #loops: LoopSettings;
  readonly #reader = new SignalReader();
  #runs = new BoundedMap<string, Run>(1000);
  #totals = { traces: 0, successes: 0, alerts: 0 };

  constructor(policy?: PulsePolicy, options?: PulseOptions) {
    this.#loops = parseSettings('Pulse', pulsePolicySchema, policy).loops;
    this.#context = moduleContext(options);
    this.#context.log.addReducer({
      name: 'pulse',
      apply: (event) => {
        if (event.eventType === 'loop_detected') this.#totals.alerts++;
        if (event.eventType !== 'trace_recorded') return;
        const { signals, success, runId, kind } = event.details;
        this.#totals.traces++;
        this.#totals.successes += Number(success);
        if (kind !== 'tool') return;
        const run = this.#runs.touch(`${event.agentId}\n${runId}`, () => ({ repeats: 0, failed: false }));
        const same = run.call === signals?.call && run.result === signals?.result && !signals?.cues;
        Object.assign(run, {
          call: signals?.call,
          result: signals?.result,
          failed: !success,
          repeats: same ? run.repeats + 1 : 1,
        });
      },
      snapshot: () => ({ runs: [...this.#runs], totals: this.#totals }),
      restore: (state: {
        runs: [string, Run][];
        totals: { traces: number; successes: number; alerts: number };
      }) => {
        this.#runs = new BoundedMap(1000, state.runs);
        this.#totals = state.totals;
      },
    });
  }

  readSignals(trace: ParsedTrace): TraceSignals {
    return this.#reader.read(trace);
  }

  review(event: HealthEvent<'trace_recorded'>): LoopDecision {
    const { action: tool, runId, step, kind } = event.details;
    const run = this.#runs.get(`${event.agentId}\n${runId}`);
    const decision = run && kind === 'tool' ? this.#judge(run, tool) : CONTINUE;
    if (run && decision.action !== 'continue') {
      this.#context.log.append({
        eventType: 'loop_detected',
        detectedBy: 'pulse',
        agentId: event.agentId,
        causes: [event.seq],
        severity: decision.action === 'stop' ? 'high' : 'medium',
        details: { ...decision, tool, runId, step, repeats: run.repeats },
      });
    }
    return decision;
  }

  recordTrace(given: AgentTrace): LoopDecision {
    const trace = parseTrace(given, this.#context);
    return this.review(
      this.#context.log.append(traceEvent(trace, 'pulse', { signals: this.readSignals(trace) })),
    );
  }

  checkCall({ action, input, agentId = this.#context.agentId, runId }: PlannedCall): LoopDecision {
    const run = this.#runs.get(`${agentId}\n${runId}`);
    if (run?.call !== callPrint(action, toText(input))) return CONTINUE;
    const decision = this.#judge(run, action);
    return decision.action === 'nudge' ? CONTINUE : decision;
  }

  predictOutcome(_scope: { runId?: string } = {}): OutcomePrediction {
    const { traces, successes } = this.#totals;
    return {
      value: traces < 2 ? null : successes / traces,
      basis: 'The share of steps that succeeded.',
      reasons: [],
    };
  }

  /** Raises the alerts that depend on time. */
  tick(): void {}

  assess(): ModuleHealth<PulseDimensions> {
    const vitalSigns = ratio(this.#totals.successes, this.#totals.traces);
    return {
      score: scoreOf([vitalSigns]),
      dimensions: {
        vitalSigns,
        degradationRisk: null,
        observabilityCoverage: null,
        eventsEmitted: this.#totals.alerts,
        activeAlerts: 0,
      },
      recommendations: [],
    };
  }

  #judge({ failed, repeats }: Run, tool: string): LoopDecision {
    const ladder = failed ? this.#loops.repeatedFailure : this.#loops.noProgress;
    const action = (['stop', 'deny', 'nudge'] as const).find((rung) => repeats >= ladder[rung]);
    const rule: LoopRule = failed ? 'repeated_failure' : 'no_progress';
    return action
      ? { action, rule, message: `The same "${tool}" call gave the same result ${repeats} times.` }
      : CONTINUE;
  }
}
