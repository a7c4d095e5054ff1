const K1 = 1.2;
const B = 0.75;

function tokenise(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Textbook Okapi BM25 over lower-case words, with no stemming. It returns the ids of the best matches. */
export function bm25Search(
  documents: readonly { id: string; text: string }[],
): (query: string, limit: number) => string[] {
  const documentsWith = new Map<string, number>();
  const indexed = documents.map(({ id, text }) => {
    const tokens = tokenise(text);
    const counts = new Map<string, number>();
    for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
    for (const token of counts.keys()) documentsWith.set(token, (documentsWith.get(token) ?? 0) + 1);
    return { id, counts, length: tokens.length };
  });
  const meanLength = indexed.reduce((total, { length }) => total + length, 0) / indexed.length;

  return (query, limit) => {
    const tokens = [...new Set(tokenise(query))];
    const scored = indexed.map(({ id, counts, length }) => {
      let score = 0;
      for (const token of tokens) {
        const count = counts.get(token) ?? 0;
        const rarity = Math.log((indexed.length + 1) / ((documentsWith.get(token) ?? 0) + 0.5));
        score += (rarity * count) / (count + K1 * (1 - B + (B * length) / meanLength));
      }
      return { id, score };
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ id }) => id);
  };
}
