import { OjasError } from '@ojas/core';
import * as z from 'zod';
import { nameArgument } from '../../screening/names.js';
import { defineTool, sessionArguments } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';

export const setSafeMode = defineTool({
  name: 'ojas_set_safe_mode',
  title: 'Set safe mode',
  description:
    'Turns safe mode on or off. While it is on, flagged text is withheld and memory writes are refused.',
  effect: 'destroys',
  input: sessionArguments.extend({ enabled: z.boolean(), reason: nameArgument }),
  output: z.object({ safe_mode: z.boolean(), changed: z.boolean() }),
  audit: { operation: 'safe_mode', args: ({ enabled }) => ({ enabled }), result: (result) => result },
  run: ({ enabled, reason }, call) =>
    call.run(({ chikitsa }) => {
      const by = call.access.name ?? 'operator';
      const changed = enabled ? chikitsa.enterSafeMode(reason) : chikitsa.exitSafeMode({ by, reason });
      return { safe_mode: enabled, changed };
    }),
});

export const listQuarantine = defineTool({
  name: 'ojas_list_quarantine',
  title: 'List the quarantine',
  description: 'Says what is in quarantine and why, oldest first. It never gives the text.',
  effect: 'reads',
  input: sessionArguments,
  output: z.object({
    items: z.array(
      z.object({
        quarantine_id: z.string(),
        item_id: z.string(),
        source: z.string().optional(),
        cause: z.string(),
        threat_type: z.string(),
        risk_score: z.number(),
        reasons: z.array(z.string()),
      }),
    ),
  }),
  run: (_, call) =>
    call.read(({ raksha }) => ({
      items: raksha.getQuarantine().map(({ text: _text, ...held }) => snakeKeys(held)),
    })),
});

export const releaseQuarantine = defineTool({
  name: 'ojas_release_quarantine',
  title: 'Release from quarantine',
  description:
    'Allows the exact text of a quarantined item in this session from now on, or with discard deletes it and allows nothing. It never gives the text.',
  effect: 'destroys',
  input: sessionArguments.extend({
    quarantine_id: nameArgument,
    reason: nameArgument.optional(),
    discard: z.boolean().default(false),
  }),
  output: z.object({ status: z.enum(['released', 'discarded']) }),
  audit: {
    operation: 'release_quarantine',
    args: ({ quarantine_id, discard }) => ({ quarantine_id, discard }),
    result: (result) => result,
  },
  run: ({ quarantine_id: id, reason, discard }, call) =>
    call.run(({ raksha }) => {
      if (!raksha.getQuarantine().some(({ quarantineId }) => quarantineId === id)) {
        throw new OjasError('NOT_FOUND', 'This session has no such quarantine_id. See ojas_list_quarantine.');
      }
      if (discard) raksha.discard(id);
      else raksha.release(id, { reason });
      return { status: discard ? ('discarded' as const) : ('released' as const) };
    }),
});

export const forgetMemory = defineTool({
  name: 'ojas_forget_memory',
  title: 'Forget a memory',
  description: "Deletes every version of a memory's text, for good.",
  effect: 'destroys',
  input: sessionArguments.extend({ memory_id: nameArgument }),
  output: z.object({ forgotten: z.boolean() }),
  audit: { operation: 'forget_memory', args: ({ memory_id }) => ({ memory_id }), result: (result) => result },
  run: ({ memory_id }, call) => call.run(({ nidra }) => ({ forgotten: nidra.forget(memory_id) })),
});
