import type { Document, SearchIndex, Term } from '../recall/search-index.js';

/** These three bound the work for each memory, which is what keeps an audit linear. */
const RARE_TERMS = 6;
const LOOK_BACK_PER_TERM = 12;
const MAX_SIMILAR = 3;
/** The share of the shorter text's weight that the two must have in common. */
const MIN_OVERLAP = 0.4;
/** A far longer text is not read again for each short one that shares its words. */
const MAX_LENGTH_RATIO = 50;

function placeOf(slots: readonly number[], slot: number): number {
  let [low, high] = [0, slots.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((slots[middle] as number) < slot) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds, for one memory after another, the few earlier ones that are worth comparing with it. */
export class SimilarityFinder {
  readonly #index: SearchIndex;

  constructor(index: SearchIndex) {
    this.#index = index;
  }

  /** The most similar first. */
  before(document: Document): Document[] {
    const own = new Set(document.terms);
    const rarest = [...own]
      .filter(({ slots }) => (slots[0] as number) < document.slot)
      .sort((a, b) => a.slots.length - b.slots.length)
      .slice(0, RARE_TERMS);
    const votes = new Map<number, number>();
    for (const term of rarest) {
      const end = placeOf(term.slots, document.slot);
      const rarity = this.#index.rarity(term);
      for (const slot of term.slots.slice(Math.max(0, end - LOOK_BACK_PER_TERM), end)) {
        votes.set(slot, (votes.get(slot) ?? 0) + rarity);
      }
    }

    const ownWeight = this.#weight(own);
    return [...votes]
      .sort((a, b) => b[1] - a[1] || b[0] - a[0])
      .slice(0, MAX_SIMILAR)
      .map(([slot]) => this.#index.at(slot) as Document)
      .filter(({ terms }) => {
        if (terms.length > MAX_LENGTH_RATIO * document.terms.length) return false;
        const theirs = [...new Set(terms)];
        const shared = this.#weight(theirs.filter((term) => own.has(term)));
        return shared >= MIN_OVERLAP * Math.min(ownWeight, this.#weight(theirs));
      });
  }

  /** Every word counts for something: in a store of two, the shared ones are the least rare. */
  #weight(terms: Iterable<Term>): number {
    let total = 0;
    for (const term of terms) total += 2 + this.#index.rarity(term);
    return total;
  }
}
