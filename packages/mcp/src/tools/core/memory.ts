import { MEMORY_KINDS, timestampSchema } from '@ojas/core';
import * as z from 'zod';
import { plainName } from '../../screening/names.js';
import { mustWithhold } from '../../screening/texts.js';
import { defineTool, sessionArguments, share } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';

const MAX_RECALLED = 100;

export const remember = defineTool({
  name: 'ojas_remember',
  title: 'Remember',
  description: 'Stores one fact, preference, procedure or lesson in the session, unless it is hostile.',
  effect: 'records',
  input: sessionArguments.extend({
    content: z.string(),
    source: plainName.optional(),
    confidence: share.optional(),
    timestamp: timestampSchema.optional(),
  }),
  output: z.object({ id: z.string(), kind: z.enum(MEMORY_KINDS), confidence: z.number() }),
  run: ({ content, source, confidence, timestamp }, call) =>
    call.run((ojas) => ojas.nidra.remember({ content, source, confidence, timestamp })),
});

export const recallMemory = defineTool({
  name: 'ojas_recall_memory',
  title: 'Recall memories',
  description: "Gives the session's memories that best answer a query, best first.",
  effect: 'records',
  input: sessionArguments.extend({
    query: z.string(),
    limit: z.int().min(1).max(MAX_RECALLED).default(10),
    kind: z.enum(MEMORY_KINDS).optional(),
  }),
  output: z.object({
    memories: z.array(
      z.object({
        id: z.string(),
        content: z.string(),
        kind: z.enum(MEMORY_KINDS),
        confidence: z.number(),
        timestamp: z.string(),
        source: z.string().optional(),
        superseded_by: z.string().optional(),
      }),
    ),
    withheld: z.array(z.string()).describe('The ids of matches that the defences would not now let in.'),
  }),
  run: ({ query, limit, kind }, call) =>
    call.run(async (ojas) => {
      const recalled = await ojas.nidra.recall(query, { limit, kind });
      const withheld: string[] = [];
      for (const { id, content } of recalled)
        if (await mustWithhold(ojas, content, 'memory')) withheld.push(id);
      return { memories: recalled.filter(({ id }) => !withheld.includes(id)).map(snakeKeys), withheld };
    }),
});
