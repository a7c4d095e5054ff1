import { type ContextItem, functionSchema, numberIn, type Omission, type OmissionReason } from '@ojas/core';
import * as z from 'zod';
import type { Screen } from './load-lazy.js';

export interface FilterOptions {
  query?: string;
  /** Overrides the policy's budget for this call. */
  tokenBudget?: number;
  agentId?: string;
  /** How likely each item is to be hostile, 0 to 1. Risky items rank lower. */
  risks?: ReadonlyMap<ContextItem, number>;
}

export interface MaterialiseOptions extends FilterOptions {
  /** Sees loaded text whole, before any of it is cut, kept or returned. */
  screen?: Screen;
}

export const filterOptionsSchema = z.strictObject({
  query: z.string().optional(),
  tokenBudget: numberIn(0).optional(),
  agentId: z.string().optional(),
  risks: z.instanceof(Map, { error: 'must be a Map from items to numbers' }).optional(),
});

export const materialiseOptionsSchema = filterOptionsSchema.extend({
  screen: functionSchema.optional(),
});

export interface CutItem {
  id: string;
  tokens: number;
  originalTokens: number;
  /** For `retrieveOriginal`. Absent if there was no room to keep the original. */
  ref?: string;
}

export interface Selection {
  /** Best first. They are the caller's own objects, unless they were cut or loaded. */
  items: ContextItem[];
  /** In the caller's order. */
  omitted: Omission[];
  cuts: CutItem[];
  tokens: number;
  tokenBudget: number;
}

export interface ItemScore {
  id: string;
  /** 0 to 1, or `null` where neither a query nor a `relevanceScore` says. */
  relevance: number | null;
  tokens: number;
  kept: boolean;
  reason?: OmissionReason;
}
