export { charBasedTokenEstimator, defaultTokenEstimator, type TokenEstimator } from '@ojas/core';
export type { UsageReport } from './accounting/usage-report.js';
export { Agni, type AgniOptions, type BudgetQuery, type UsageQuery } from './agni.js';
export type { AgniDimensions } from './assess.js';
export type { BudgetDecision } from './budget/budget-gate.js';
export { type AgniPolicy, agniPolicySchema, type Budget } from './policy.js';
export type { ModelPrice } from './pricing/price.js';
export {
  type DistilledResponse,
  ResponseDistiller,
  type ResponseDistillerOptions,
  type ResponseDistillerPolicy,
} from './distilling/response-distiller.js';
export type { DistilIntensity } from './distilling/rewrites.js';
export { createTiktokenEstimator, type TiktokenEncoding } from './estimators/tiktoken.js';
export {
  ConfidenceRoutingTable,
  type ConfidenceRoutingTablePolicy,
  type RoutingEvidence,
} from './routing/confidence-routing-table.js';
export {
  ModelRouter,
  type ModelRouterOptions,
  type ModelRouterPolicy,
  type RoutingDecision,
  type RoutingRequest,
} from './routing/model-router.js';
export { estimateReasoningEffort, type ReasoningEffort } from './routing/reasoning-effort.js';
