import { forEachWord, isStopWord } from '@ojas/core';
import { rootOf } from '../meaning/root.js';
import { type Traits, traitsOf } from './traits.js';

const MIN_GAPS_TO_REBUILD = 1024;
/** A label that opens fewer memories than this is a heading, such as "Note:", and not a speaker. */
const MIN_TURNS = 2;

export interface Term {
  readonly root: string;
  /** The slots of the documents that hold it, ascending, and how often each does. */
  readonly slots: number[];
  readonly counts: number[];
}

export interface Document extends Traits {
  readonly id: string;
  /** Its place in the order of storing. */
  readonly slot: number;
  readonly timeMs: number;
  /** In the order of the text, without stop words. */
  readonly terms: readonly Term[];
  previous: Document | undefined;
  next: Document | undefined;
}

/** An inverted index that also knows which memories were stored next to each other. */
export class SearchIndex {
  readonly #terms = new Map<string, Term>();
  readonly #byId = new Map<string, Document>();
  readonly #documents: (Document | undefined)[] = [];
  readonly #lengths: number[] = [];
  /** For each speaker's first name, how many memories it opens. */
  readonly #turns = new Map<string, number>();
  #last: Document | undefined;
  #totalLength = 0;
  #totalTurns = 0;

  get size(): number {
    return this.#byId.size;
  }

  /** The number of terms in each slot. */
  get lengths(): readonly number[] {
    return this.#lengths;
  }

  get meanLength(): number {
    return this.#totalLength / this.size;
  }

  /** A removal leaves its slot empty, so an index that is often rewritten is built anew now and then. */
  get isMostlyGaps(): boolean {
    return this.#documents.length - this.size > Math.max(this.size, MIN_GAPS_TO_REBUILD);
  }

  /** Most memories are turns of a conversation, each opening with its speaker's name. */
  get isChat(): boolean {
    return this.#turns.size >= 2 && this.#totalTurns >= Math.max(this.size / 2, MIN_TURNS * this.#turns.size);
  }

  get newestTimeMs(): number {
    return this.#last?.timeMs ?? 0;
  }

  speakerCalled(name: string): string | undefined {
    return (this.#turns.get(name) ?? 0) >= MIN_TURNS ? name : undefined;
  }

  term(root: string): Term | undefined {
    return this.#terms.get(root);
  }

  at(slot: number): Document | undefined {
    return this.#documents[slot];
  }

  get(id: string): Document | undefined {
    return this.#byId.get(id);
  }

  /** BM25's inverse document frequency. */
  rarity(term: Term | undefined): number {
    return Math.log((this.size + 1) / ((term?.slots.length ?? 0) + 0.5));
  }

  add(id: string, text: string, timeMs: number): void {
    const slot = this.#documents.length;
    const terms: Term[] = [];
    forEachWord(text, (word) => {
      if (!isStopWord(word)) terms.push(this.#count(rootOf(word), slot));
    });
    const document: Document = {
      id,
      slot,
      timeMs,
      terms,
      previous: this.#last,
      next: undefined,
      ...traitsOf(text),
    };
    this.#countTurn(document, 1);
    if (this.#last) this.#last.next = document;
    this.#last = document;
    this.#documents.push(document);
    this.#byId.set(id, document);
    this.#lengths.push(terms.length);
    this.#totalLength += terms.length;
  }

  /** Leaves no word of the text behind. */
  remove(id: string): void {
    const document = this.#byId.get(id);
    if (!document) return;
    const { slot, terms, previous, next } = document;
    for (const term of new Set(terms)) {
      const place = term.slots.lastIndexOf(slot);
      term.slots.splice(place, 1);
      term.counts.splice(place, 1);
      if (term.slots.length === 0) this.#terms.delete(term.root);
    }
    if (previous) previous.next = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    this.#documents[slot] = undefined;
    this.#byId.delete(id);
    this.#countTurn(document, -1);
    this.#totalLength -= terms.length;
  }

  #countTurn({ speaker }: Document, change: number): void {
    if (speaker === undefined) return;
    this.#totalTurns += change;
    const turns = (this.#turns.get(speaker) ?? 0) + change;
    if (turns > 0) this.#turns.set(speaker, turns);
    else this.#turns.delete(speaker);
  }

  #count(root: string, slot: number): Term {
    let term = this.#terms.get(root);
    if (!term) {
      term = { root, slots: [slot], counts: [1] };
      this.#terms.set(root, term);
    } else if (term.slots.at(-1) === slot) {
      (term.counts[term.counts.length - 1] as number)++;
    } else {
      term.slots.push(slot);
      term.counts.push(1);
    }
    return term;
  }
}
