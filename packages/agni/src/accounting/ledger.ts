import {
  type AccountKeys,
  BoundedMap,
  type BudgetRule,
  type BudgetScope,
  fingerprint,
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

/** Made from the ids as the caller gave them, so that redaction neither hides an account nor merges two. */
export function accountKeys({ agentId, runId = '' }: RunRef): AccountKeys {
  return { agent: fingerprint(agentId), run: fingerprint(runId) };
}

interface RunAccount extends Account {
  keys: AccountKeys;
  /** As the log has it. */
  agentId: string;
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
  agents: [number, Account][];
  runs: [number, RunAccount][];
  thinking: Thinking;
}

export type AlertType = 'budget_warning' | 'budget_exceeded';

export function alertKey(type: AlertType, rule: BudgetRule): string {
  return `${type} ${rule}`;
}

/** One number, since printing two is slow. The division tells the two parts apart. */
function runKey({ agent, run }: AccountKeys): number {
  return agent + Math.floor(run / 3);
}

/** Every account, as a function of the events. */
export class Ledger implements Reducer<LedgerSnapshot> {
  readonly name = 'agni';
  readonly #maxAccounts: number;
  #session = openAccount();
  #agents: BoundedMap<number, Account>;
  #runs: BoundedMap<number, RunAccount>;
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
  runs(): Omit<RunAccount, 'recentCalls' | 'undecidedOutputTokens'>[] {
    return [...this.#runs.values()];
  }

  account(scope: BudgetScope, keys: AccountKeys): Account | undefined {
    if (scope === 'session') return this.#session;
    return scope === 'agent' ? this.#agents.get(keys.agent) : this.#runs.get(runKey(keys));
  }

  hasSeenCall(keys: AccountKeys, call: number): boolean {
    return this.#runs.get(runKey(keys))?.recentCalls.includes(call) ?? false;
  }

  apply(event: KnownHealthEvent): void {
    const { agentId } = event;
    if (event.eventType === 'trace_recorded') {
      if (event.details.cost) this.#applyTrace(agentId, event.details, event.details.cost);
    } else if (event.eventType === 'budget_warning' || event.eventType === 'budget_exceeded') {
      const { scope, rule, limit, runId, account = accountKeys({ agentId, runId }) } = event.details;
      // A call that was refused in advance spent nothing, so the real crossing is still to be reported.
      if ('requested' in event.details) return;
      this.#open(scope, account, agentId).alerts[alertKey(event.eventType, rule)] = limit;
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

  #open(scope: BudgetScope, keys: AccountKeys, agentId: string): Account {
    if (scope === 'session') return this.#session;
    return scope === 'agent' ? this.#agents.touch(keys.agent, openAccount) : this.#openRun(keys, agentId);
  }

  #openRun(keys: AccountKeys, agentId: string): RunAccount {
    return this.#runs.touch(runKey(keys), () =>
      Object.assign(openAccount(), { keys, agentId, recentCalls: [], undecidedOutputTokens: 0 }),
    );
  }

  #applyTrace(agentId: string, trace: TraceRecordedDetails, cost: TraceCost): void {
    const keys = cost.account ?? accountKeys({ agentId, runId: trace.runId });
    const run = this.#openRun(keys, agentId);
    charge(run, trace, cost);
    charge(this.#agents.touch(keys.agent, openAccount), trace, cost);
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
