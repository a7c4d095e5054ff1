import { sum } from '@ojas/core';
import type { Match } from './match-signals.js';
import type { Passage, Pile } from './pile.js';
import { shareOfName, specificity } from './term-weights.js';

/** Passages on one subject name each other as a matter of course. */
const SAME_SUBJECT = 0.3;
/** A name's words found apart, or one word of a name, are weaker evidence than the name. */
const PART_OF_NAME = 0.5;
/** Keeps the last scrap of a query from counting as all that is left to answer. */
const GAP_SMOOTHING = 0.1;

/** How a passage follows on from a better one, each 0 to 1. */
export interface Link {
  /** The better passage names its subject. */
  named: number;
  /** It names the better passage's subject. */
  naming: number;
  /** They share a name that few other passages hold. */
  sharedName: number;
  /** The share of the query that it holds and the better passage lacks. */
  newCoverage: number;
  /** The same, counting only names. */
  newNames: number;
  /** High only if it is both linked and adds to the query: the mark of a second hop. */
  bridge: number;
}

/** Each link, for every passage of the pile. */
export type Links = Record<keyof Link, Float64Array>;

interface Holder {
  has(term: number): boolean;
  hasPair(first: number, second: number): boolean;
}

function scanning({ title, terms }: Passage): Holder {
  return {
    has: (term) => terms.includes(term) || title.includes(term),
    hasPair: (first, second) =>
      [title, terms].some((field) =>
        field.some((term, index) => term === first && field[index + 1] === second),
      ),
  };
}

/** One of the best passages, indexed so that every other can be compared with it in linear time. */
export class Anchor implements Holder {
  readonly #pile: Pile;
  readonly #passage: Passage;
  readonly #shares: readonly number[];
  readonly #holds: Uint8Array;
  /** The names that it holds and the query does not. */
  readonly #names: Uint8Array;
  readonly #pairs = new Set<number>();
  readonly #gap: number;

  constructor(pile: Pile, passage: Passage, shares: readonly number[]) {
    this.#pile = pile;
    this.#passage = passage;
    this.#shares = shares;
    this.#holds = new Uint8Array(pile.stems.length);
    this.#names = new Uint8Array(pile.stems.length);
    for (const field of [passage.title, passage.terms]) {
      field.forEach((term, index) => {
        this.#holds[term] = 1;
        this.#names[term] = Number(term >= pile.queryTermCount && pile.isName(term));
        if (index > 0) this.#pairs.add(pile.pairOf(field[index - 1] as number, term));
      });
    }
    this.#gap = sum(shares.filter((_, term) => !this.has(term)));
  }

  has(term: number): boolean {
    return this.#holds[term] === 1;
  }

  hasPair(first: number, second: number): boolean {
    return this.#pairs.has(this.#pile.pairOf(first, second));
  }

  linkAll(matches: readonly Match[]): Links {
    const column = (): Float64Array => new Float64Array(matches.length);
    const links = {
      named: column(),
      naming: column(),
      sharedName: column(),
      newCoverage: column(),
      newNames: column(),
      bridge: column(),
    };
    this.#pile.passages.forEach((other, to) => {
      if (other !== this.#passage) this.#link(other, (matches[to] as Match).held, links, to);
    });
    return links;
  }

  /** `held` lists the query terms that `other` holds. */
  #link(other: Passage, held: readonly number[], links: Links, to: number): void {
    let newCoverage = 0;
    let newNames = 0;
    for (const term of held) {
      const share = this.has(term) ? 0 : (this.#shares[term] as number);
      newCoverage += share;
      if (this.#pile.isName(term)) newNames += share;
    }
    const { subject } = this.#passage;
    const named = other.subject.length > 0 ? this.#mention(other.subject, this, subject) : 0;
    const naming = subject.length > 0 ? this.#mention(subject, scanning(other), other.subject) : 0;
    const sharedName = Math.max(this.#sharedName(other.title), this.#sharedName(other.terms));
    links.named[to] = named;
    links.naming[to] = naming;
    links.sharedName[to] = sharedName;
    links.newCoverage[to] = newCoverage;
    links.newNames[to] = newNames;
    links.bridge[to] =
      Math.max(named, naming, sharedName) * Math.sqrt(newCoverage / (this.#gap + GAP_SMOOTHING));
  }

  /** How surely `holder` names `subject`. What the query itself names is a match, not a link. */
  #mention(subject: readonly number[], holder: Holder, holderSubject: readonly number[]): number {
    const pile = this.#pile;
    let rarest = 0;
    for (const term of subject) {
      if (term >= pile.queryTermCount && holder.has(term)) rarest = Math.max(rarest, specificity(pile, term));
    }
    if (rarest === 0) return 0;
    // A linking term is in two passages at least, so none can be rarer than that.
    const rarity = rarest / Math.log((pile.passages.length + 1) / 2.5);
    const together =
      subject.length === 1 ||
      subject.some((term, index) => index > 0 && holder.hasPair(subject[index - 1] as number, term));
    const strength = shareOfName(pile, subject, (term) => holder.has(term)) ** 2 * Math.sqrt(rarity);
    const sameSubject = subject.every((term) => holderSubject.includes(term));
    return strength * (together ? 1 : PART_OF_NAME) * (sameSubject ? SAME_SUBJECT : 1);
  }

  #sharedName(field: readonly number[]): number {
    const pile = this.#pile;
    let strongest = 0;
    let before: number | undefined;
    for (const term of field) {
      const shared = this.#names[term] === 1;
      if (shared && !pile.isCommon(term))
        strongest = Math.max(strongest, PART_OF_NAME / (pile.passagesWith(term) - 1));
      if (
        shared &&
        before !== undefined &&
        !(pile.isCommon(before) && pile.isCommon(term)) &&
        this.hasPair(before, term)
      ) {
        strongest = Math.max(
          strongest,
          1 / (Math.min(pile.passagesWith(before), pile.passagesWith(term)) - 1),
        );
      }
      before = shared ? term : undefined;
    }
    return strongest;
  }
}
