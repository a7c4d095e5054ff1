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
  /** For each slot. It is all zeros between calls. */
  readonly #votes: Float64Array;

  constructor(index: SearchIndex) {
    this.#index = index;
    this.#votes = new Float64Array(index.lengths.length);
  }

  /** The most similar first. */
  before(document: Document): Document[] {
    const own = new Set(document.terms);
    const rarest = [...own]
      .filter(({ slots }) => (slots[0] as number) < document.slot)
      .sort((a, b) => a.slots.length - b.slots.length)
      .slice(0, RARE_TERMS);
    const ownWeight = this.#weight(own);
    return this.#mostVoted(rarest, document.slot)
      .map((slot) => this.#index.at(slot) as Document)
      .filter(({ terms }) => {
        if (terms.length > MAX_LENGTH_RATIO * document.terms.length) return false;
        const theirs = [...new Set(terms)];
        const shared = this.#weight(theirs.filter((term) => own.has(term)));
        return shared >= MIN_OVERLAP * Math.min(ownWeight, this.#weight(theirs));
      });
  }

  /** Each term votes, by its rarity, for the last few slots before `before` that hold it. */
  #mostVoted(terms: readonly Term[], before: number): number[] {
    const votes = this.#votes;
    const voted: number[] = [];
    for (const term of terms) {
      const end = placeOf(term.slots, before);
      const rarity = this.#index.rarity(term);
      for (let place = Math.max(0, end - LOOK_BACK_PER_TERM); place < end; place++) {
        const slot = term.slots[place] as number;
        if (votes[slot] === 0) voted.push(slot);
        (votes[slot] as number) += rarity;
      }
    }

    const beats = (a: number, b: number): boolean =>
      ((votes[a] as number) - (votes[b] as number) || a - b) > 0;
    const winners: number[] = [];
    while (winners.length < Math.min(MAX_SIMILAR, voted.length)) {
      const winner = voted.reduce((best, slot) => (beats(slot, best) ? slot : best));
      winners.push(winner);
      votes[winner] = 0;
    }
    for (const slot of voted) votes[slot] = 0;
    return winners;
  }

  /** Every word counts for something: in a store of two, the shared ones are the least rare. */
  #weight(terms: Iterable<Term>): number {
    let total = 0;
    for (const term of terms) total += 2 + this.#index.rarity(term);
    return total;
  }
}
