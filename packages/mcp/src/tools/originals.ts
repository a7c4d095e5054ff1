import * as z from 'zod';
import { requireShowable } from '../screening/texts.js';
import { RETRIEVAL_TOOL } from '../state/sessions.js';
import { defineTool, sessionArguments } from './define-tool.js';

const position = z.int().min(1);

export const retrieveOriginal = defineTool({
  name: RETRIEVAL_TOOL,
  title: 'Retrieve a cut text',
  description: 'Gives the full text of an item that ojas_build_context cut, or one range of it.',
  effect: 'records',
  input: sessionArguments.extend({
    ref: z.string().regex(/^[\w-]{1,32}$/, { error: 'must be the ref in a cut marker' }),
    range: z
      .strictObject({
        unit: z.enum(['lines', 'elements', 'characters']),
        from: position,
        to: position,
        path: z.string().optional().describe('A JSON Pointer, if the marker names one.'),
      })
      .optional(),
  }),
  output: z.object({ text: z.string() }),
  run: ({ ref, range }, call) =>
    call.run(async (ojas) => {
      const text = ojas.aahar.retrieveOriginal(ref, range);
      await requireShowable(ojas, text);
      return { text };
    }),
});
