import {
  type AgentTrace,
  defaultTokenEstimator,
  type HealthEvent,
  logTrace,
  type ModuleContext,
  moduleContext,
  type ModuleHealth,
  type ModuleOptions,
  numberIn,
  type ParsedTrace,
  parseInput,
  parseSettings,
  parseTrace,
  type TokenEstimator,
  type TraceCost,
} from '@ojas/core';
import * as z from 'zod';
import { mergeAccounts, openAccount } from './accounting/account.js';
import { accountKeys, Ledger } from './accounting/ledger.js';
import { Meter } from './accounting/meter.js';
import { type UsageReport, usageReport } from './accounting/usage-report.js';
import { type AgniDimensions, assessCost } from './assess.js';
import { type BudgetDecision, BudgetGate, graver } from './budget/budget-gate.js';
import { type AgniPolicy, agniPolicySchema } from './policy.js';

export interface AgniOptions extends ModuleOptions {
  tokenEstimator?: TokenEstimator;
}

const usageQuerySchema = z.strictObject({ agentId: z.string().optional(), runId: z.string().optional() });
export type UsageQuery = z.input<typeof usageQuerySchema>;

const budgetQuerySchema = usageQuerySchema.extend({
  /** What the next call is expected to use. It is refused if that would pass a limit. */
  expected: z.strictObject({ tokens: numberIn(0).optional(), costUsd: numberIn(0).optional() }).optional(),
});
export type BudgetQuery = z.input<typeof budgetQuerySchema>;

/** Counts tokens, money and time, and holds budgets. */
export class Agni {
  readonly #context: ModuleContext;
  readonly #warnAt: number;
  readonly #ledger: Ledger;
  readonly #meter: Meter;
  readonly #gate: BudgetGate;

  constructor(policy?: AgniPolicy, options: AgniOptions = {}) {
    const settings = parseSettings('Agni', agniPolicySchema, policy);
    this.#context = moduleContext(options);
    this.#warnAt = settings.warnAt;
    this.#ledger = new Ledger(settings.maxAccounts);
    this.#meter = new Meter(settings, options.tokenEstimator ?? defaultTokenEstimator, this.#ledger);
    this.#gate = new BudgetGate(settings, this.#ledger, this.#context.log);
    this.#context.log.addReducer(this.#ledger);
  }

  /** Measures, logs and reviews one step. */
  recordTrace(given: AgentTrace): BudgetDecision {
    const trace = parseTrace(given, this.#context);
    return this.review(logTrace(this.#context.log, trace, 'agni', { cost: this.measure(trace) }));
  }

  /** The first half of `recordTrace`, for a host that logs the trace itself. It changes nothing. */
  measure(trace: ParsedTrace): TraceCost {
    const cost = this.#meter.measure(trace);
    const { agentId, runId } = trace;
    const { redact } = this.#context.log;
    // The keys cost time to hash, and are needed only where the logged ids no longer give them.
    if (redact(agentId) !== agentId || (runId && redact(runId) !== runId)) cost.account = accountKeys(trace);
    return cost;
  }

  /** The second half: judges a trace that was just logged. A warning comes once, and a stop every time. */
  review({ agentId, seq, details }: HealthEvent<'trace_recorded'>): BudgetDecision {
    const { runId, step, cost } = details;
    const keys = cost?.account ?? accountKeys({ agentId, runId });
    return this.#gate.decide({ agentId, runId, keys, step, cause: seq, repeatWarnings: false });
  }

  /** Where a run stands now, by the clock. Ask before a call. A `runId` alone asks for each agent in it. */
  checkBudget(query: BudgetQuery = {}): BudgetDecision {
    const { agentId, runId, expected } = parseInput('Budget query', budgetQuerySchema, query);
    const nowMs = this.#context.clock();
    const asker = agentId ?? this.#context.agentId;
    const inRun = agentId === undefined && runId !== undefined ? this.#accountsOfRun(runId) : [];
    return (inRun.length > 0 ? inRun : [{ agentId: asker, keys: accountKeys({ agentId: asker, runId }) }])
      .map(({ agentId: owner, keys }) =>
        this.#gate.decide({ agentId: owner, runId, keys, expected, nowMs, repeatWarnings: true }),
      )
      .reduce(graver);
  }

  /** The whole session by default. A `runId` alone sums that run over all the agents in it. */
  getUsage(query: UsageQuery = {}): UsageReport {
    const { agentId, runId } = parseInput('Usage query', usageQuerySchema, query);
    if (agentId !== undefined) {
      const account = this.#ledger.account(
        runId === undefined ? 'agent' : 'run',
        accountKeys({ agentId, runId }),
      );
      return usageReport(account ?? openAccount());
    }
    return usageReport(
      runId === undefined ? this.#ledger.session : mergeAccounts(this.#accountsOfRun(runId)),
    );
  }

  assess(): ModuleHealth<AgniDimensions> {
    const latest = this.#ledger.runs().at(-1);
    const pressure = latest ? this.#gate.pressure(latest.keys) : null;
    return assessCost(this.#ledger.session.totals, this.#ledger.thinking, pressure, this.#warnAt);
  }

  #accountsOfRun(runId: string): ReturnType<Ledger['runs']> {
    const { run } = accountKeys({ agentId: '', runId });
    return this.#ledger.runs().filter(({ keys }) => keys.run === run);
  }
}
