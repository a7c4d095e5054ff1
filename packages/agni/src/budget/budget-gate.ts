import type { AccountKeys, BudgetExceededDetails, BudgetMetric, BudgetRule, EventLog } from '@ojas/core';
import { type Account, openAccount } from '../accounting/account.js';
import { type AlertType, alertKey, type Ledger, type RunRef } from '../accounting/ledger.js';
import type { AgniSettings } from '../policy.js';
import { describeUnknownCost, describeUse, type Limit, limitsOf, roundUsd, usedOf } from './limits.js';

export type BudgetDecision =
  { action: 'continue' } | { action: 'warn' | 'stop'; rule: BudgetRule; message: string };

export interface BudgetQuestion extends RunRef {
  keys: AccountKeys;
  step?: number;
  /** The `seq` of the trace under review. */
  cause?: number;
  nowMs?: number;
  /** What the next call is expected to add. */
  expected?: Partial<Record<BudgetMetric, number>>;
  /** Whether a warning that was given before is given again. */
  repeatWarnings: boolean;
}

interface Breach {
  action: 'warn' | 'stop';
  rule: BudgetRule;
  requested?: number;
}

const CONTINUE: BudgetDecision = Object.freeze({ action: 'continue' });
const UNUSED = openAccount();
const RANK = { continue: 0, warn: 1, stop: 2 };

export function graver(one: BudgetDecision, other: BudgetDecision): BudgetDecision {
  return RANK[other.action] > RANK[one.action] ? other : one;
}

/** Decides from the accounts and the limits alone, so that raising a limit lets a restored run go on. */
export class BudgetGate {
  readonly #limits: Limit[];
  readonly #settings: AgniSettings;
  readonly #ledger: Ledger;
  readonly #log: EventLog;

  constructor(settings: AgniSettings, ledger: Ledger, log: EventLog) {
    this.#limits = limitsOf(settings.budgets);
    this.#settings = settings;
    this.#ledger = ledger;
    this.#log = log;
  }

  /** Logs each newly crossed line, and returns the gravest. */
  decide(question: BudgetQuestion): BudgetDecision {
    let gravest = CONTINUE;
    for (const limit of this.#limits) {
      const account = this.#ledger.account(limit.scope, question.keys) ?? UNUSED;
      const used = usedOf(account, limit.metric, question.nowMs);
      for (const breach of this.#breaches(limit, account, used, question)) {
        gravest = graver(gravest, this.#raise(breach, limit, account, used, question));
      }
    }
    return gravest;
  }

  /** The largest share of a budget that a run has used, or `null` if none can be measured. */
  pressure(keys: AccountKeys): number | null {
    const shares = this.#limits.flatMap(({ scope, metric, limit }) => {
      const account = this.#ledger.account(scope, keys);
      if (!account || (metric === 'costUsd' && account.totals.pricedTokens === 0)) return [];
      const used = usedOf(account, metric);
      return [used >= limit ? 1 : used / limit];
    });
    return shares.length > 0 ? Math.max(...shares) : null;
  }

  #breaches(
    { scope, metric, rule, limit }: Limit,
    account: Account,
    used: number,
    question: BudgetQuestion,
  ): Breach[] {
    const breaches: Breach[] = [];
    const requested = question.expected?.[metric];
    if (used >= limit) breaches.push({ action: 'stop', rule });
    else if (requested && roundUsd(used + requested) > limit)
      breaches.push({ action: 'stop', rule, requested });
    else if (used >= limit * this.#settings.warnAt) breaches.push({ action: 'warn', rule });
    if (metric === 'costUsd' && account.totals.unpricedTokens > 0) {
      breaches.push({ action: this.#settings.onUnknownCost, rule: `${scope}_cost_unknown` });
    }
    return breaches;
  }

  #raise(
    breach: Breach,
    limit: Limit,
    account: Account,
    used: number,
    question: BudgetQuestion,
  ): BudgetDecision {
    const { action, rule, requested } = breach;
    const eventType: AlertType = action === 'stop' ? 'budget_exceeded' : 'budget_warning';
    const isNew = account.alerts[alertKey(eventType, rule)] !== limit.limit;
    if (!isNew && action === 'warn' && !question.repeatWarnings) return CONTINUE;

    const message =
      rule === limit.rule
        ? describeUse(limit, used, requested)
        : describeUnknownCost(limit, account.totals.unpricedTokens);
    if (isNew) {
      const { agentId, runId, keys, step, cause } = question;
      const details: BudgetExceededDetails = {
        ...limit,
        rule,
        message,
        used,
        requested,
        account: keys,
        runId,
        step,
      };
      this.#log.append({
        eventType,
        detectedBy: 'agni',
        agentId,
        severity: action === 'stop' ? 'high' : 'medium',
        details,
        recommendedAction:
          action === 'stop'
            ? 'Stop and hand off, or raise the budget.'
            : 'Finish the most valuable work first.',
        causes: cause === undefined ? [] : [cause],
      });
    }
    return { action, rule, message };
  }
}
