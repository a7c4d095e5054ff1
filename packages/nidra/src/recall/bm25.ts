import type { Document, SearchIndex, Term } from './search-index.js';

const SATURATION = 1.2;
const LENGTH_PULL = 0.6;

export type WeightedTerms = ReadonlyMap<Term, number>;

/** The score of every slot. Each term's weight already holds its rarity. */
export function bm25(index: SearchIndex, terms: WeightedTerms): Float32Array {
  const { lengths } = index;
  const scores = new Float32Array(lengths.length);
  const floor = SATURATION * (1 - LENGTH_PULL);
  const perTerm = (SATURATION * LENGTH_PULL) / index.meanLength;
  for (const [{ slots, counts }, weight] of terms) {
    for (let place = 0; place < slots.length; place++) {
      const slot = slots[place] as number;
      const count = counts[place] as number;
      (scores[slot] as number) += (weight * count) / (count + floor + perTerm * (lengths[slot] as number));
    }
  }
  return scores;
}

/** The best `count` documents that scored at all, best first. Of equals, the newer comes first. */
export function best(
  index: SearchIndex,
  scores: Float32Array,
  count: number,
  admits: (document: Document) => boolean,
): Document[] {
  const scoreOf = ({ slot }: Document): number => scores[slot] as number;
  const trim = (documents: Document[]): Document[] =>
    documents.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, count);
  let kept: Document[] = [];
  let bar = 0;
  for (let slot = scores.length - 1; slot >= 0; slot--) {
    if ((scores[slot] as number) <= bar) continue;
    const document = index.at(slot) as Document;
    if (!admits(document) || kept.push(document) < 2 * count) continue;
    kept = trim(kept);
    bar = scoreOf(kept.at(-1) as Document);
  }
  return trim(kept);
}
