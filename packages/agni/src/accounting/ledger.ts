import {
  BoundedMap,
  type BudgetRule,
  type BudgetScope,
  type KnownHealthEvent,
  type Reducer,
  type TraceCost,
  type TraceRecordedDetails,
} from '@ojas/core';
import { type Account, charge, openAccount } from './account.js';

/** How many of a run's latest distinct tool calls a repeat is looked for in. */
const REPEAT_WINDOW = 16;

export interface RunRef {
  agentId: string;
  runId?: string;
}

interface RunAccount extends Account {
  run: RunRef;
  recentCalls: number[];
  /** The output of the last model turn, until the next tool call shows whether it led anywhere. */
  undecidedOutputTokens: number;
}

/** The output tokens of model turns, and those of turns that failed or led to a wasted call. */
export interface Thinking {
  tokens: number;
  wastedTokens: number;
}

interface LedgerSnapshot {
  session: Account;
  agents: [string, Account][];
  runs: [string, RunAccount][];
  thinking: Thinking;
}

export type AlertType = 'budget_warning' | 'budget_exceeded';

export function alertKey(type: AlertType, rule: BudgetRule): string {
  return `${type} ${rule}`;
}

/** The length keeps the agent "a" with the run "bc" apart from the agent "ab" with the run "c". */
function runKey(agentId: string, runId = ''): string {
  return `${agentId.length}:${agentId}${runId}`;
}

/** Every account, as a function of the events. */
export class Ledger implements Reducer<LedgerSnapshot> {
  readonly name = 'agni';
  readonly #maxAccounts: number;
  #session = openAccount();
  #agents: BoundedMap<string, Account>;
  #runs: BoundedMap<string, RunAccount>;
  #thinking: Thinking = { tokens: 0, wastedTokens: 0 };

  constructor(maxAccounts: number) {
    this.#maxAccounts = maxAccounts;
    this.#agents = new BoundedMap(maxAccounts);
    this.#runs = new BoundedMap(maxAccounts);
  }

  get session(): Account {
    return this.#session;
  }

  get thinking(): Thinking {
    return this.#thinking;
  }

  /** Least recently active first. */
  runs(): (Account & { run: RunRef })[] {
    return [...this.#runs.values()];
  }

  account(scope: BudgetScope, { agentId, runId }: RunRef): Account | undefined {
    if (scope === 'session') return this.#session;
    return scope === 'agent' ? this.#agents.get(agentId) : this.#runs.get(runKey(agentId, runId));
  }

  hasSeenCall({ agentId, runId }: RunRef, call: number): boolean {
    return this.#runs.get(runKey(agentId, runId))?.recentCalls.includes(call) ?? false;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType === 'trace_recorded') {
      if (event.details.cost) this.#applyTrace(event.agentId, event.details, event.details.cost);
    } else if (event.eventType === 'budget_warning' || event.eventType === 'budget_exceeded') {
      const { scope, rule, limit, runId } = event.details;
      // A call that was refused in advance spent nothing, so the real crossing is still to be reported.
      if ('requested' in event.details) return;
      this.#open(scope, event.agentId, runId).alerts[alertKey(event.eventType, rule)] = limit;
    }
  }

  snapshot(): LedgerSnapshot {
    return {
      session: this.#session,
      agents: [...this.#agents],
      runs: [...this.#runs],
      thinking: this.#thinking,
    };
  }

  restore({ session, agents, runs, thinking }: LedgerSnapshot): void {
    this.#session = session;
    this.#agents = new BoundedMap(this.#maxAccounts, agents);
    this.#runs = new BoundedMap(this.#maxAccounts, runs);
    this.#thinking = thinking;
  }

  #open(scope: BudgetScope, agentId: string, runId: string | undefined): Account {
    if (scope === 'session') return this.#session;
    return scope === 'agent' ? this.#agents.touch(agentId, openAccount) : this.#openRun(agentId, runId);
  }

  #openRun(agentId: string, runId: string | undefined): RunAccount {
    return this.#runs.touch(runKey(agentId, runId), () =>
      Object.assign(openAccount(), { run: { agentId, runId }, recentCalls: [], undecidedOutputTokens: 0 }),
    );
  }

  #applyTrace(agentId: string, trace: TraceRecordedDetails, cost: TraceCost): void {
    const run = this.#openRun(agentId, trace.runId);
    charge(run, trace, cost);
    charge(this.#agents.touch(agentId, openAccount), trace, cost);
    charge(this.#session, trace, cost);

    if (cost.call !== undefined && !run.recentCalls.includes(cost.call)) {
      if (run.recentCalls.push(cost.call) > REPEAT_WINDOW) run.recentCalls.shift();
    }
    // After a new message, asking again is what was asked for.
    if (trace.kind === 'prompt') run.recentCalls = [];

    if (trace.kind === 'model') {
      run.undecidedOutputTokens = cost.outputTokens ?? 0;
      this.#thinking.tokens += run.undecidedOutputTokens;
    }
    if (cost.wastedTokens !== undefined) this.#thinking.wastedTokens += run.undecidedOutputTokens;
    if (trace.kind !== 'model' || !trace.success) run.undecidedOutputTokens = 0;
  }
}
