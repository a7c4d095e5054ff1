import { halfCount } from './bm25.js';
import type { Concept } from './query.js';
import type { Document, SearchIndex, Term } from './search-index.js';

/** People name their subject first, so a word earns a bonus that halves over this many terms. */
const OPENING_TERMS = 15;
const OPENING_BONUS = 0.25;
/** The memory that first uses a word usually states the fact, and later ones refer to it. */
const FIRST_USE_BONUS = 0.15;
/** In a chat, a turn often opens by echoing the last one, and a word is often first used in a question. */
const BONUS_IN_CHAT = 0.4;

/** How one document answers a query by itself. */
export interface Match {
  /** For each concept, the share of its weight that the document earns. */
  strengths: number[];
  score: number;
  /** For where its matches are, which its neighbours do not share in. */
  bonus: number;
}

/** Reads documents against one query, each at most once. */
export class Matcher {
  /** Every term that counts for some concept, with its weight. */
  readonly weights = new Map<Term, number>();
  readonly #index: SearchIndex;
  readonly #concepts: readonly Concept[];
  readonly #matches = new Map<Document, Match>();

  constructor(index: SearchIndex, concepts: readonly Concept[]) {
    this.#index = index;
    this.#concepts = concepts;
    for (const { term, related, weight } of concepts) {
      for (const [found, share] of term ? [[term, 1] as const, ...related] : related) {
        this.weights.set(found, Math.max(this.weights.get(found) ?? 0, weight * share));
      }
    }
  }

  match(document: Document): Match {
    const match = this.#matches.get(document) ?? this.#read(document);
    this.#matches.set(document, match);
    return match;
  }

  #read({ terms, slot }: Document): Match {
    const uses = new Map<Term, { count: number; firstAt: number }>();
    terms.forEach((term, at) => {
      if (!this.weights.has(term)) return;
      const use = uses.get(term);
      if (use) use.count++;
      else uses.set(term, { count: 1, firstAt: at });
    });

    const half = halfCount(this.#index, terms.length);
    const match: Match = { strengths: [], score: 0, bonus: 0 };
    for (const { term, related, weight } of this.#concepts) {
      const use = term && uses.get(term);
      // The related terms come closest first, and only the closest counts.
      const strength = use
        ? use.count / (use.count + half)
        : (related.find(([other]) => uses.has(other))?.[1] ?? 0) / (1 + half);
      match.strengths.push(strength);
      match.score += weight * strength;
      if (!use) continue;
      const firstUse = term.slots[0] === slot ? FIRST_USE_BONUS : 0;
      match.bonus += weight * (firstUse + OPENING_BONUS / (1 + use.firstAt / OPENING_TERMS));
    }
    if (this.#index.isChat) match.bonus *= BONUS_IN_CHAT;
    return match;
  }
}
