import * as z from 'zod';
import { mustWithhold } from '../screening/texts.js';
import { defineTool, sessionArguments } from './define-tool.js';

const MAX_CLAIMS = 200;

export const checkHallucination = defineTool({
  name: 'ojas_check_hallucination',
  title: 'Check an answer',
  description:
    'Judges each claim of an answer against its context, or against other samples of the answer. With neither, confidence is 0.',
  effect: 'records',
  input: sessionArguments.extend({
    answer: z.string(),
    context: z.array(z.string()).optional().describe('The passages that the answer should rest on.'),
    question: z.string().optional(),
    samples: z.array(z.string()).optional(),
  }),
  output: z.object({
    risk: z.number(),
    confidence: z.number(),
    complete: z.boolean(),
    claims: z.array(
      z.object({
        span: z.object({ start: z.number(), end: z.number() }),
        status: z.enum(['supported', 'unsupported', 'contradicted']),
        risk: z.number(),
        text: z.string().optional(),
        reasons: z.array(z.string()).optional(),
      }),
    ),
  }),
  run: ({ answer, context = [], question, samples = [] }, call) =>
    call.run(async (ojas) => {
      const report = await ojas.raksha.detectHallucination({ answer, context, question, samples });
      const claims = report.claims.toSorted((a, b) => b.risk - a.risk).slice(0, MAX_CLAIMS);
      // A claim quotes the answer, and its reasons may quote the evidence.
      const isHostile = await mustWithhold(ojas, [answer, ...context, ...samples].join('\n\n'), 'document');
      return {
        ...report,
        claims: isHostile ? claims.map(({ span, status, risk }) => ({ span, status, risk })) : claims,
      };
    }),
});
