import * as z from 'zod';
import { timestampSchema } from '../time/index.js';
import { labelById, numberIn, parseInput } from '../validation/index.js';

export const CONTEXT_TIERS = ['hot', 'warm', 'cold'] as const;
export type ContextTier = (typeof CONTEXT_TIERS)[number];

/** One thing that an agent might read: a passage, a tool result, a memory. */
export interface ContextItem {
  id: string;
  content: string;
  /** Where it came from: a name or a URL. */
  source?: string;
  title?: string;
  /** The caller's own relevance, usually 0 to 1. */
  relevanceScore?: number;
  /** How far the source is trusted, 0 to 1. */
  trust?: number;
  /** Any ISO 8601 date or date-time. */
  timestamp?: string;
  tier?: ContextTier;
  /** Kept whatever its relevance. It is still inspected. */
  pinned?: boolean;
  /** Items of one group are kept or left out together. */
  group?: string;
  /** Loads the full text, for which `content` is then a stand-in. */
  resolveContent?: () => string | Promise<string>;
}

export const contextItemSchema: z.ZodType<ContextItem> = z.object({
  id: z.string(),
  content: z.string(),
  source: z.string().optional(),
  title: z.string().optional(),
  relevanceScore: numberIn(0).optional(),
  trust: numberIn(0, 1).optional(),
  timestamp: timestampSchema.optional(),
  tier: z.enum(CONTEXT_TIERS).optional(),
  pinned: z.boolean().optional(),
  group: z.string().optional(),
  resolveContent: z
    .custom<() => string>((value) => typeof value === 'function', { error: 'must be a function' })
    .optional(),
});

const listSchema = z.array(z.unknown());

/** Throws with the id of the first bad item. Items are not copied, so callers' own fields survive. */
export function assertContextItems(items: unknown): asserts items is readonly ContextItem[] {
  for (const [index, item] of parseInput('Context items', listSchema, items).entries()) {
    if (contextItemSchema.safeParse(item).success) continue;
    parseInput(labelById('Context item', item, index), contextItemSchema, item);
  }
}
