export interface RerankPassage {
  title?: string;
  content: string;
}

/** A model that reads a query together with each passage, such as a cross-encoder. */
export interface Reranker {
  /** For each passage, in the order given, how likely it is to help with the query: 0 to 1. */
  rerank(query: string, passages: readonly RerankPassage[], signal: AbortSignal): Promise<readonly number[]>;
}
