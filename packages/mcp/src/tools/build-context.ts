import * as z from 'zod';
import { contextArguments, toContextItems } from './context-arguments.js';
import { defineTool } from './define-tool.js';

export const buildContext = defineTool({
  name: 'ojas_build_context',
  title: 'Build a safe context',
  description:
    'Withholds items that carry a prompt injection, drops repeats and off-topic items, and returns the best of the rest within a token budget.',
  readOnly: false,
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
    quarantined: z.array(
      z.object({
        id: z.string(),
        threat_type: z.string(),
        risk_score: z.number(),
        reasons: z.array(z.string()),
      }),
    ),
    tokens: z.number(),
    token_budget: z.number(),
  }),
  async run(args, sessions) {
    const built = await sessions
      .open(args)
      .buildContext(toContextItems(args.items), { query: args.query, tokenBudget: args.token_budget });
    return {
      items: built.items.map(({ id, content, source, title }) => ({ id, content, source, title })),
      omitted: built.omitted.map(({ id, reason }) => ({ id, reason })),
      quarantined: built.quarantined.map(({ itemId, threatType, riskScore, reasons }) => ({
        id: itemId,
        threat_type: threatType,
        risk_score: riskScore,
        reasons,
      })),
      tokens: built.tokens,
      token_budget: built.tokenBudget,
    };
  },
});
