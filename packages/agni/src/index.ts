export { charBasedTokenEstimator, defaultTokenEstimator, type TokenEstimator } from '@ojas/core';
export type { UsageReport } from './accounting/usage-report.js';
export { Agni, type AgniOptions, type BudgetQuery, type UsageQuery } from './agni.js';
export type { AgniDimensions } from './assess.js';
export type { BudgetDecision } from './budget/budget-gate.js';
export { type AgniPolicy, agniPolicySchema, type Budget } from './policy.js';
export type { ModelPrice } from './pricing/price.js';
