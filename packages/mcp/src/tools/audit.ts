import { healthEventSchema, verifyChain } from '@ojas/core';
import * as z from 'zod';
import { screenEvents } from '../screening/events.js';
import { storeIds } from '../state/store-ids.js';
import { count, defineTool, sessionArguments } from './define-tool.js';

const MAX_EVENTS = 1000;
const position = z.object({ seq: z.number(), hash: z.string() });

export const exportAudit = defineTool({
  name: 'ojas_export_audit',
  title: 'Export the audit trail',
  description:
    "Gives a page of the session's hash-chained events, oldest first, and whether its chain holds.",
  effect: 'reads',
  input: sessionArguments.extend({
    after_seq: count.default(0),
    limit: z.int().min(1).max(MAX_EVENTS).default(100),
  }),
  output: z.object({
    anchor: position
      .optional()
      .describe('The event before this page, from which it verifies, if there is one.'),
    events: z.array(healthEventSchema),
    withheld_seqs: z.array(z.number()).describe('Events whose details quote hostile text, and were emptied.'),
    verified: z.boolean(),
    problem: z.string().optional(),
    head: position.describe('The end of the log. Keep it elsewhere, and a later truncation shows.'),
    next_after_seq: z.number().optional().describe('Pass as after_seq for the next page.'),
  }),
  run: ({ after_seq: afterSeq, limit }, call) =>
    call.read(async (ojas) => {
      const { head } = ojas.log;
      const range = { afterSeq: Math.max(0, Math.min(afterSeq, head.seq) - 1), limit: limit + 1 };
      const read = await call.server.sessions.store.readEvents(storeIds.session(call.key), range);
      // Another server may have written since this one caught up.
      const stored = read.filter(({ seq }) => seq <= head.seq);
      // Where retention removed a prefix, the oldest event that is left anchors the others.
      const isWhole = afterSeq === 0 && (stored[0]?.seq ?? 1) === 1;
      const anchor = isWhole ? undefined : stored.shift();
      const page = stored.slice(0, limit);
      const lastSeq = page.at(-1)?.seq ?? head.seq;
      const isLastPage = page.length < limit || lastSeq === head.seq;
      const check = verifyChain(page, { anchor, head: isLastPage ? head : undefined });
      const { events, withheldSeqs } = await screenEvents(ojas, page);
      return {
        anchor,
        events,
        withheld_seqs: withheldSeqs,
        verified: check.valid,
        problem: check.valid ? undefined : check.message,
        head,
        next_after_seq: isLastPage ? undefined : lastSeq,
      };
    }),
});
