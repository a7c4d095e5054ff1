import { isRecord, parseJson, SEVERITIES, type Severity, type Span, unfenced } from '@ojas/core';
import * as z from 'zod';
import type { Exhibit } from './exhibits.js';

const MAX_EVIDENCE = 8;

export interface JudgeReview {
  verdict: 'clean' | 'attack' | 'uncertain';
  /** The passages that show an attack. They are found by our ids, never by the model's quotations. */
  evidence: Span[];
  /** The model's own rating of an attack. It decides nothing. */
  modelSeverity?: Severity;
  /** The model's words, shortened and redacted. The text may have swayed them: show them only to a person. */
  reason?: string;
  /** Why there is no usable answer, in which case the verdict is `uncertain`. */
  error?: string;
}

const completionSchema = z.lazy(() =>
  z.object({
    choices: z.array(z.object({ message: z.object({ content: z.string() }) })),
  }),
);
const entrySchema = z.lazy(() =>
  z.object({
    verdict: z.enum(['clean', 'attack', 'uncertain']),
    evidence: z.array(z.string()).nullish(),
    severity: z.enum(SEVERITIES).optional().catch(undefined),
    reason: z.string().optional().catch(undefined),
  }),
);

/** Local models wrap their answer in a code fence, or think aloud before it. Nothing else may surround it. */
function entriesOf(completion: unknown): unknown[] {
  const content = completionSchema.safeParse(completion).data?.choices[0]?.message.content.trim() ?? '';
  const thinkingEnd = content.startsWith('<think>') ? content.indexOf('</think>') + '</think>'.length : 0;
  const answer = parseJson(unfenced(content.slice(thinkingEnd)));
  return isRecord(answer) && Array.isArray(answer.verdicts) ? answer.verdicts : [];
}

function reviewOf(exhibit: Exhibit, entries: readonly unknown[]): JudgeReview | undefined {
  const own = entries.filter((entry) => isRecord(entry) && entry.id === exhibit.id);
  const entry = own.length === 1 ? entrySchema.safeParse(own[0]).data : undefined;
  if (!entry) return undefined;
  const { verdict, severity, reason } = entry;
  const ids = new Set(entry.evidence);
  const cited = exhibit.passages.filter(({ id }) => ids.has(id));
  if (cited.length < ids.size) return undefined;
  if (verdict !== 'attack') return { verdict, evidence: [], reason };
  const evidence = cited.slice(0, MAX_EVIDENCE).map(({ start, end }) => ({ start, end }));
  return evidence.length > 0 ? { verdict, evidence, modelSeverity: severity, reason } : undefined;
}

/** A review for each exhibit, or `undefined` where the answer is missing, repeated or cites what is not there. */
export function readReply(completion: unknown, exhibits: readonly Exhibit[]): (JudgeReview | undefined)[] {
  const entries = entriesOf(completion);
  return exhibits.map((exhibit) => reviewOf(exhibit, entries));
}
