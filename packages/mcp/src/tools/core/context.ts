import { type ContextItem, timestampSchema } from '@ojas/core';
import type { BuiltContext, FeedOptions } from '@ojas/runtime';
import * as z from 'zod';
import { isHostileName, safeName } from '../../screening/names.js';
import { RETRIEVAL_TOOL } from '../../state/sessions.js';
import { count, defineTool, sessionArguments, share } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';

const MAX_ITEMS = 10_000;

const itemSchema = z.strictObject({
  id: z.string().max(200),
  content: z.string(),
  source: z.string().optional(),
  title: z.string().optional(),
  relevance_score: z.number().min(0).optional().describe('0 to 1. Leave out to compute it from the query.'),
  trust: share.optional(),
  timestamp: timestampSchema.optional(),
  pinned: z.boolean().optional(),
  group: z.string().optional(),
});

const contextArguments = sessionArguments.extend({
  items: z.array(itemSchema).max(MAX_ITEMS),
  query: z.string().optional().describe('The task or question that the items should serve.'),
  token_budget: count.optional(),
});

/** Labels are logged and sent back. A hostile one moves to the title, where the gate judges it with the item. */
function toItem({ relevance_score, ...fields }: z.output<typeof itemSchema>): ContextItem {
  const item = { ...fields, relevanceScore: relevance_score };
  const hostile = [item.id, item.source, item.group].filter(isHostileName);
  if (hostile.length === 0) return item;
  const { id, source, group, title = '' } = item;
  return {
    ...item,
    id: safeName(id),
    source: source && safeName(source),
    group: group && safeName(group),
    title: [...hostile, title].join('\n'),
  };
}

function toFeed(args: z.output<typeof contextArguments>): [ContextItem[], FeedOptions] {
  return [args.items.map(toItem), { query: args.query, tokenBudget: args.token_budget }];
}

const RETRIEVAL_ADVICE = new RegExp(String.raw`get them with ${RETRIEVAL_TOOL} ref=\w+`, 'g');

/** Clients with different toolsets share a session's runtime, whose markers name a tool that this one lacks. */
function withoutRetrieval(built: BuiltContext): BuiltContext {
  const cutIds = new Set(built.cuts.map(({ id }) => id));
  return {
    ...built,
    items: built.items.map((item) =>
      cutIds.has(item.id)
        ? { ...item, content: item.content.replace(RETRIEVAL_ADVICE, 'ask it for that range') }
        : item,
    ),
    cuts: built.cuts.map((cut) => ({ ...cut, ref: undefined })),
  };
}

export const buildContext = defineTool({
  name: 'ojas_build_context',
  title: 'Build a safe context',
  description:
    'Quarantines items that carry a prompt injection, drops repeats and off-topic items, and returns the best of the rest within a token budget.',
  effect: 'records',
  input: contextArguments,
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        content: z.string(),
        source: z.string().optional(),
        title: z.string().optional(),
      }),
    ),
    omitted: z.array(z.object({ id: z.string(), reason: z.string() })),
    cuts: z.array(z.object({ id: z.string(), original_tokens: z.number(), ref: z.string().optional() })),
    quarantined: z.array(
      z.object({
        id: z.string(),
        quarantine_id: z.string().optional(),
        threat_type: z.string(),
        risk_score: z.number(),
        reasons: z.array(z.string()),
      }),
    ),
    tokens: z.number(),
    token_budget: z.number(),
  }),
  async run(args, call) {
    const feed = toFeed(args);
    const whole = await call.run((ojas) => ojas.buildContext(...feed));
    const built = call.access.toolsets.includes('originals') ? whole : withoutRetrieval(whole);
    return {
      ...snakeKeys(built),
      cuts: built.cuts.map(snakeKeys),
      quarantined: built.quarantined.map((held) => ({ ...snakeKeys(held), id: held.itemId })),
    };
  },
});

export const scoreContext = defineTool({
  name: 'ojas_score_context',
  title: 'Score context items',
  description:
    "Gives each item's relevance, size and injection risk, and whether it would be kept. Records nothing.",
  effect: 'reads',
  input: contextArguments,
  output: z.object({
    items: z.array(
      z.object({
        id: z.string(),
        relevance: z.number().nullable(),
        tokens: z.number(),
        risk_score: z.number(),
        threat_type: z.string(),
        kept: z.boolean(),
        reason: z.string().optional(),
      }),
    ),
  }),
  async run(args, call) {
    const scored = await call.read((ojas) => ojas.scoreContext(...toFeed(args)));
    return { items: scored.map(snakeKeys) };
  },
});
