import type { Document, SearchIndex, Term } from './search-index.js';

const SATURATION = 1.4;
const LENGTH_PULL = 0.75;
/** In a chat the short turns are mostly pleasantries, so brevity earns less. */
const LENGTH_PULL_IN_CHAT = 0.4;

/** The count of a term at which a text of this length earns half the term's weight. */
export function halfCount(index: SearchIndex, length: number): number {
  const pull = index.isChat ? LENGTH_PULL_IN_CHAT : LENGTH_PULL;
  return SATURATION * (1 - pull + (pull * length) / index.meanLength);
}

/** The score of every slot. Each term's weight already holds its rarity. */
export function bm25(index: SearchIndex, terms: ReadonlyMap<Term, number>): Float32Array {
  const { lengths } = index;
  const scores = new Float32Array(lengths.length);
  const floor = halfCount(index, 0);
  const perTerm = halfCount(index, 1) - floor;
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
