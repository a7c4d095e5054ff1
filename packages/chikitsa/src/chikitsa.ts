import {
  deepFreeze,
  type Failure,
  labelById,
  type ModuleContext,
  type ModuleHealth,
  type ModuleOptions,
  moduleContext,
  OjasError,
  parseInput,
  parseSettings,
  type RepairProtocol,
  type RepairStatus,
} from '@ojas/core';
import * as z from 'zod';
import { assessRepairs, type ChikitsaDimensions } from './assess.js';
import { Breaker } from './breaker/breaker.js';
import type { BreakerPolicy } from './breaker/breaker-policy.js';
import { BreakerRuns } from './breaker/breaker-runs.js';
import { planProtocols } from './diagnosis/plan-protocols.js';
import { failuresSchema, protocolSchema } from './diagnosis/schemas.js';
import { type HandoffRequest, handoffRequestSchema, renderHandoff } from './handoff/render-handoff.js';
import { type ChikitsaPolicy, type ChikitsaSettings, chikitsaPolicySchema } from './policy.js';
import { pluginsSchema, type RepairPlugins, type RepairResult } from './repair/repair-executor.js';
import { RepairHistory } from './repair/repair-history.js';
import { Repairer } from './repair/repairer.js';
import { SafeMode, type SafeModeExit } from './safe-mode/safe-mode.js';
import { TaskHistory } from './tasks/task-history.js';
import { type TaskOutcome, taskOutcomeEvent } from './tasks/task-outcome.js';
import { type VelocityStats, velocityStats } from './tasks/velocity.js';

export interface ChikitsaOptions extends ModuleOptions, RepairPlugins {}

export interface TrackedProtocol extends RepairProtocol {
  /** `unfinished` is a repair that is running, or that a crash cut short. */
  status: 'recommended' | 'unfinished' | RepairStatus;
}

const agentQuerySchema = z.strictObject({ agentId: z.string().optional() });
export type AgentQuery = z.infer<typeof agentQuerySchema>;

/** Names the cause of a failure, recommends repairs, and applies them only when asked. */
export class Chikitsa {
  readonly #settings: ChikitsaSettings;
  readonly #context: ModuleContext;
  readonly #plugins: RepairPlugins;
  readonly #history: RepairHistory;
  readonly #repairer: Repairer;
  readonly #safeMode: SafeMode;
  readonly #tasks: TaskHistory;
  readonly #breakerRuns = new BreakerRuns();

  constructor(policy?: ChikitsaPolicy, options: ChikitsaOptions = {}) {
    this.#settings = parseSettings('Chikitsa', chikitsaPolicySchema, policy);
    this.#plugins = { executors: options.executors, verifier: options.verifier };
    parseInput('Chikitsa options', pluginsSchema, this.#plugins);
    this.#context = moduleContext(options);
    this.#history = new RepairHistory(this.#settings);
    this.#repairer = new Repairer(this.#settings, this.#context.log, this.#history);
    this.#safeMode = new SafeMode(this.#context);
    this.#tasks = new TaskHistory(this.#settings.maxTasks);
    for (const reducer of [this.#history, this.#safeMode, this.#tasks, this.#breakerRuns]) {
      this.#context.log.addReducer(reducer);
    }
  }

  /** One protocol for each cause, the gravest first. Each is logged once, and none is applied. */
  diagnose(failures: readonly Failure[], query?: AgentQuery): RepairProtocol[] {
    const protocols = this.previewDiagnose(failures, query);
    for (const protocol of protocols) this.#register(protocol);
    return protocols;
  }

  /** What `diagnose` would return. It changes nothing. */
  previewDiagnose(failures: readonly Failure[], query: AgentQuery = {}): RepairProtocol[] {
    return planProtocols(parseInput('Failures', failuresSchema, failures), {
      agentId: parseInput('Query', agentQuerySchema, query).agentId ?? this.#context.agentId,
      headSeq: this.#context.log.head.seq,
      criticalRequiresHuman: this.#settings.criticalRequiresHuman,
      recordOf: (cause) => this.#history.recordOf(cause),
      redact: this.#context.log.redact,
    });
  }

  /** Runs a protocol, or the one with that id, at most once. `plugins` add to those given at construction. */
  async repair(protocol: RepairProtocol | string, plugins: RepairPlugins = {}): Promise<RepairResult> {
    parseInput('Repair plug-ins', pluginsSchema, plugins);
    const given = typeof protocol === 'string' ? this.#find(protocol) : protocol;
    const checked = deepFreeze(parseInput(labelById('Protocol', given), protocolSchema, given));
    return this.#repairer.run(checked, this.#register(checked), {
      executors: [...(this.#plugins.executors ?? []), ...(plugins.executors ?? [])],
      verifier: plugins.verifier ?? this.#plugins.verifier,
    });
  }

  /** Escalates the repairs that a crash cut short. Call it after restoring a log; `repair` also does it. */
  escalateInterrupted(): Promise<RepairResult[]> {
    return this.#repairer.escalateInterrupted(this.#plugins);
  }

  /** Oldest first. */
  getProtocols(): TrackedProtocol[] {
    return [...this.#history.protocols.values()].map(({ protocol }) => {
      const record = this.#history.repairs.get(protocol.id);
      const status = record ? (record.outcome?.status ?? 'unfinished') : 'recommended';
      return { ...structuredClone(protocol), status };
    });
  }

  /** A breaker for multi-agent runs. All that are made here share each run's state, which lives in the log. */
  createBreaker(policy?: BreakerPolicy): Breaker {
    return new Breaker(policy, this.#context, this.#breakerRuns, (protocol, plugins) =>
      this.repair(protocol, plugins),
    );
  }

  isSafeMode(): boolean {
    return this.#safeMode.reason !== undefined;
  }

  /** Returns `false` if it was on already. */
  enterSafeMode(reason: string): boolean {
    return this.#safeMode.enter(reason);
  }

  /** The only way out of safe mode. Returns `false` if it was off already. */
  exitSafeMode(exit: SafeModeExit): boolean {
    return this.#safeMode.exit(exit);
  }

  recordTaskOutcome(outcome: TaskOutcome): void {
    this.#context.log.append(taskOutcomeEvent(outcome, this.#context));
  }

  getVelocityStats(query: AgentQuery = {}): VelocityStats {
    return velocityStats(this.#tasks.of(parseInput('Query', agentQuerySchema, query).agentId));
  }

  /** A Markdown page from which the next run can carry on. It changes nothing. */
  generateHandoff(given: HandoffRequest = {}): string {
    const { goal, nextSteps, notes, agentId } = parseInput('Handoff', handoffRequestSchema, given);
    const { redact } = this.#context.log;
    const request = {
      goal: goal && redact(goal),
      nextSteps: nextSteps?.map(redact),
      notes: notes?.map(redact),
      agentId,
    };
    const isWanted = (owned: { agentId: string }): boolean =>
      agentId === undefined || owned.agentId === agentId;
    return renderHandoff(request, {
      safeModeReason: this.#safeMode.reason,
      tasks: this.#tasks.of(agentId),
      recommended: this.#recommended().filter(isWanted),
      repairs: [...this.#history.repairs.values()].filter(isWanted),
      traces: this.#context.log.getEvents({ eventType: 'trace_recorded', agentId }),
    });
  }

  assess(): ModuleHealth<ChikitsaDimensions> {
    return assessRepairs(this.#history, this.#recommended(), this.isSafeMode(), this.#breakerRuns.halts);
  }

  #recommended(): RepairProtocol[] {
    const { protocols, repairs } = this.#history;
    return [...protocols.values()].map(({ protocol }) => protocol).filter(({ id }) => !repairs.has(id));
  }

  #find(id: string): RepairProtocol {
    const known = this.#history.protocols.get(id);
    if (known) return known.protocol;
    throw new OjasError(
      'NOT_FOUND',
      `${labelById('Protocol', { id })} is not among those of getProtocols().`,
    );
  }

  /** Logs a protocol that is new, and returns the `seq` of its event. */
  #register(protocol: RepairProtocol): number {
    const { log } = this.#context;
    const known = this.#history.protocols.get(protocol.id);
    if (known) return known.seq;
    return log.append({
      eventType: 'repair_protocol_created',
      detectedBy: 'chikitsa',
      agentId: protocol.agentId,
      details: protocol,
      recommendedAction: protocol.actions[0]?.description,
      // A `seq` that this log has not reached belongs to another one.
      causes: protocol.failures.flatMap(({ seq }) => (seq !== undefined && seq <= log.head.seq ? [seq] : [])),
    }).seq;
  }
}
