import * as z from 'zod';
import { errorMessage } from '../errors/index.js';
import { settleWithin } from '../time/index.js';
import { functionSchema, parseSettings } from '../validation/index.js';
import type { Embedder } from './embedder.js';
import { Embedding } from './embedding.js';
import type { EntailmentModel, EntailmentPair, EntailmentScores } from './entailment.js';
import type { Reranker, RerankPassage } from './reranker.js';

/** One checked value for each thing asked, or why there are none. Asking never rejects. */
export type ModelAnswer<Value> = { values: Value[] } | { error: string };

export interface ModelPlugIns {
  embedder?: Embedder;
  reranker?: Reranker;
  entailment?: EntailmentModel;
}

/** A plug-in of the wrong shape is refused at construction, and not at each call. */
export function checkModelPlugIns(owner: string, { embedder, reranker, entailment }: ModelPlugIns): void {
  if (embedder === undefined && reranker === undefined && entailment === undefined) return;
  const schema = z.object({
    embedder: z.object({ model: z.string().min(1), embed: functionSchema }).optional(),
    reranker: z.object({ rerank: functionSchema }).optional(),
    entailment: z.object({ judge: functionSchema }).optional(),
  });
  parseSettings(`${owner} plug-in`, schema, { embedder, reranker, entailment });
}

function isShare(value: unknown): boolean {
  return typeof value === 'number' && value >= 0 && value <= 1;
}

async function ask<Given, Value>(
  call: (signal: AbortSignal) => Promise<readonly Given[]>,
  expected: { count: number; what: string; read(given: Given): Value | undefined },
  timeoutMs: number,
): Promise<ModelAnswer<Value>> {
  const outcome = await settleWithin(timeoutMs, async (signal) =>
    Array.from((await call(signal)) ?? [], (given) => expected.read(given)),
  );
  if (outcome.status !== 'fulfilled') return { error: errorMessage(outcome.reason) };
  const values = outcome.value.filter((value) => value !== undefined);
  const isWhole = values.length === expected.count && outcome.value.length === expected.count;
  return isWhole ? { values } : { error: `The answer must be ${expected.count} ${expected.what}.` };
}

export function askEmbedder(
  embedder: Embedder,
  texts: readonly string[],
  role: 'query' | 'passage',
  timeoutMs: number,
): Promise<ModelAnswer<Embedding>> {
  const read = (vector: ArrayLike<number>): Embedding | undefined => Embedding.of(vector);
  const expected = { count: texts.length, what: 'lists of finite numbers', read };
  return ask((signal) => embedder.embed(texts, role, signal), expected, timeoutMs);
}

export function askReranker(
  reranker: Reranker,
  query: string,
  passages: readonly RerankPassage[],
  timeoutMs: number,
): Promise<ModelAnswer<number>> {
  const read = (score: number): number | undefined => (isShare(score) ? score : undefined);
  const expected = { count: passages.length, what: 'numbers from 0 to 1', read };
  return ask((signal) => reranker.rerank(query, passages, signal), expected, timeoutMs);
}

export function askEntailment(
  model: EntailmentModel,
  pairs: readonly EntailmentPair[],
  timeoutMs: number,
): Promise<ModelAnswer<EntailmentScores>> {
  const read = (scores: EntailmentScores | undefined): EntailmentScores | undefined =>
    isShare(scores?.entailment) && isShare(scores?.contradiction) ? scores : undefined;
  const expected = { count: pairs.length, what: 'of { entailment, contradiction }, each from 0 to 1', read };
  return ask((signal) => model.judge(pairs, signal), expected, timeoutMs);
}
