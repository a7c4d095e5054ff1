import * as z from 'zod';
import { contextArguments, toContextItems } from './context-arguments.js';
import { defineTool } from './define-tool.js';

export const scoreContext = defineTool({
  name: 'ojas_score_context',
  title: 'Score context items',
  description:
    "Gives each item's relevance, size and injection risk, and whether it would be kept. Records nothing.",
  readOnly: true,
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
  async run(args, sessions) {
    const scored = await sessions
      .peek(args)
      .scoreContext(toContextItems(args.items), { query: args.query, tokenBudget: args.token_budget });
    return {
      items: scored.map(({ riskScore, threatType, ...score }) => ({
        ...score,
        risk_score: riskScore,
        threat_type: threatType,
      })),
    };
  },
});
