/** Fingerprints of an agent's and a run's ids. The log may redact or shorten the ids themselves. */
export interface AccountKeys {
  agent: number;
  run: number;
}

/** What one trace cost. It is sealed into every trace's event, so a field that says nothing is left out. */
export interface TraceCost {
  /** Whose accounts it is charged to. Without it, the ids in the event say. */
  account?: AccountKeys;
  /** What counts against a token budget. */
  tokens: number;
  inputTokens?: number;
  outputTokens?: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  reasoningTokens?: number;
  /** Left out when the model has no price. */
  usd?: number;
  /** Set when some of `tokens` was estimated from text. */
  estimated?: true;
  /** A fingerprint of a successful tool call and its result, by which a later repeat is known. */
  call?: number;
  /** Present only on a call that failed, or that repeated an earlier one and got the same result. */
  wastedTokens?: number;
}

export type BudgetScope = 'run' | 'agent' | 'session';
export type BudgetMetric = 'tokens' | 'costUsd' | 'elapsedMs' | 'busyMs';
export type BudgetRule =
  `${BudgetScope}_${'token_budget' | 'cost_budget' | 'time_budget' | 'busy_time_budget' | 'cost_unknown'}`;

export interface BudgetWarningDetails {
  rule: BudgetRule;
  message: string;
  scope: BudgetScope;
  metric: BudgetMetric;
  used: number;
  limit: number;
  account?: AccountKeys;
  runId?: string;
  step?: number;
}

export interface BudgetExceededDetails extends BudgetWarningDetails {
  /** What a call was expected to add, if it was refused before it was made. */
  requested?: number;
}

export interface RoutingOutcomeRecordedDetails {
  taskClass: string;
  model: string;
  success: boolean;
}

export interface ModelRoutedDetails {
  taskClass: string;
  model: string;
  rule: 'proven' | 'safety_critical' | 'sparse_data' | 'below_bar';
  /** The cheap model's recent record on this class of task. */
  successes: number;
  trials: number;
  /** The low end of the Wilson 95% interval for its success rate. */
  lowerBound: number;
}

export interface AgniEvents {
  routing_outcome_recorded: RoutingOutcomeRecordedDetails;
  model_routed: ModelRoutedDetails;
  budget_warning: BudgetWarningDetails;
  budget_exceeded: BudgetExceededDetails;
}
