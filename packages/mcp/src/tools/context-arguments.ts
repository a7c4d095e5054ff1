import type { ContextItem } from '@ojas/core';
import * as z from 'zod';
import { sessionArguments } from './define-tool.js';

const MAX_ITEMS = 10_000;

const item = z.strictObject({
  id: z.string().max(200),
  content: z.string(),
  source: z.string().optional(),
  title: z.string().optional(),
  relevance_score: z
    .number()
    .min(0)
    .optional()
    .describe('0 to 1. Leave out to have it computed from the query.'),
  trust: z.number().min(0).max(1).optional(),
  timestamp: z.string().optional().describe('ISO 8601'),
  pinned: z.boolean().optional(),
  group: z.string().optional(),
});

export const contextArguments = sessionArguments.extend({
  items: z.array(item).max(MAX_ITEMS),
  query: z.string().optional().describe('The task or question that the items should serve.'),
  token_budget: z.int().min(0).optional(),
});

export function toContextItems(items: readonly z.output<typeof item>[]): ContextItem[] {
  return items.map(({ relevance_score, ...fields }) => ({ ...fields, relevanceScore: relevance_score }));
}
