import { askReranker, type ContextItem, logit, mean, type Reranker, sigmoid } from '@ojas/core';
import type { Settings } from '../policy.js';
import type { ItemEmbeddings } from './item-embeddings.js';
import type { TextRelevance } from './text-relevance.js';

const NO_EVIDENCE: TextRelevance = { likelihood: 0.5, entityOverlap: 0, onTopic: false };
/** A reranker's score from which an item is on topic, though it shares no word with the query. */
const ON_TOPIC_FROM = 0.1;
/** What a whole unit of cosine adds to an item's log-odds. */
const SIMILARITY_WEIGHT = 5;
/** The built-in ranking gives 0 to what it cannot see, and that must not drown out a model. */
const LEAST_BUILT_IN = 0.02;
const SUREST = 1e-6;

export interface Models {
  embeddings: ItemEmbeddings | undefined;
  reranker: Reranker | undefined;
}

export interface Consultation {
  text: readonly TextRelevance[] | undefined;
  failures: { eventType: 'embedder_failed' | 'reranker_failed'; error: string }[];
}

/** An item, with what is known of its relevance so far. */
interface Entry extends Omit<TextRelevance, 'likelihood'> {
  item: ContextItem;
  /** Not bounded as `logOdds` is, so it still orders the items at either end. */
  builtIn: number;
  logOdds: number;
}

/** Lifts the items that are nearer the query than the rest. Gives the error, if there is one. */
async function addSimilarity(
  embeddings: ItemEmbeddings,
  query: string,
  entries: readonly Entry[],
  { minSimilarity }: Settings,
): Promise<string | undefined> {
  const answer = await embeddings.similarities(
    query,
    entries.map(({ item }) => item),
  );
  if ('error' in answer) return answer.error;
  const usual = mean(answer.values) ?? 0;
  entries.forEach((entry, at) => {
    const similarity = answer.values[at] as number;
    entry.logOdds += SIMILARITY_WEIGHT * (similarity - usual);
    entry.onTopic ||= similarity >= minSimilarity;
  });
  return undefined;
}

/**
 * Averages the reranker's log-odds with those so far. A reranker reads one passage at a time, so on its own it
 * would lose the second hop. An item that it did not read gets its lowest score.
 */
async function addReranking(
  reranker: Reranker,
  query: string,
  entries: readonly Entry[],
  { maxReranked, timeoutMs }: Settings,
): Promise<string | undefined> {
  const ranked = entries.toSorted((a, b) => b.logOdds - a.logOdds || b.builtIn - a.builtIn);
  const passages = ranked.slice(0, maxReranked).map(({ item: { title, content } }) => ({ title, content }));
  const answer = await askReranker(reranker, query, passages, timeoutMs);
  if ('error' in answer) return answer.error;
  const lowest = answer.values.reduce((a, b) => Math.min(a, b));
  ranked.forEach((entry, place) => {
    const score = answer.values[place] ?? lowest;
    entry.logOdds = (entry.logOdds + logit(score, SUREST)) / 2;
    entry.onTopic ||= score >= ON_TOPIC_FROM;
  });
  return undefined;
}

/** The built-in ranking, amended by each model that answers. */
export async function consultModels(
  { embeddings, reranker }: Models,
  query: string,
  items: readonly ContextItem[],
  builtIn: readonly TextRelevance[] | undefined,
  settings: Settings,
): Promise<Consultation> {
  const entries = items.map((item, index): Entry => {
    const { likelihood, ...rest } = builtIn?.[index] ?? NO_EVIDENCE;
    return { ...rest, item, builtIn: likelihood, logOdds: logit(likelihood, LEAST_BUILT_IN) };
  });
  const eligible = entries.filter(
    ({ item }) => (item.relevanceScore ?? Infinity) >= settings.relevanceThreshold,
  );
  const failures: Consultation['failures'] = [];
  if (eligible.length === 0) return { text: builtIn, failures };

  let isAmended = false;
  const note = (eventType: 'embedder_failed' | 'reranker_failed', error: string | undefined): void => {
    if (error === undefined) isAmended = true;
    else failures.push({ eventType, error });
  };
  // An embedder adds nothing to a reranker that reads every item. Its use then is to choose which are read.
  if (embeddings && !(reranker && eligible.length <= settings.maxReranked)) {
    note('embedder_failed', await addSimilarity(embeddings, query, eligible, settings));
  }
  if (reranker) note('reranker_failed', await addReranking(reranker, query, eligible, settings));
  if (!isAmended) return { text: builtIn, failures };

  const text = entries.map(({ logOdds, entityOverlap, onTopic }) => ({
    likelihood: sigmoid(logOdds),
    entityOverlap,
    onTopic,
  }));
  return { text: text.some(({ onTopic }) => onTopic) ? text : undefined, failures };
}
