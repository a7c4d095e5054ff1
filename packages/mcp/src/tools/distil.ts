import { ResponseDistiller } from '@ojas/runtime';
import * as z from 'zod';
import { requireShowable } from '../screening/texts.js';
import { defineTool, sessionArguments } from './define-tool.js';
import { snakeKeys } from './snake-case.js';

export const distilResponse = defineTool({
  name: 'ojas_distil_response',
  title: 'Distil a response',
  description:
    'Removes pleasantries and filler from English text. Code, numbers, URLs and negations are kept.',
  effect: 'reads',
  input: sessionArguments.extend({
    text: z.string(),
    intensity: z.enum(['light', 'standard', 'aggressive']).default('standard'),
  }),
  output: z.object({ text: z.string(), chars_removed: z.number(), tokens_removed: z.number() }),
  run: ({ text, intensity }, call) =>
    call.read(async (ojas) => {
      const { tokenEstimator } = call.server.plugIns.agni ?? {};
      const distilled = new ResponseDistiller({ intensity }, { tokenEstimator }).distil(text);
      // Removing words can hide an order from the scanner, or join one together.
      for (const version of new Set([text, distilled.text])) await requireShowable(ojas, version);
      return snakeKeys(distilled);
    }),
});
