import { forEachWord, isStopWord, type RerankPassage, stem } from '@ojas/core';
import { isCommonTerm } from './common-terms.js';

const STOP_WORD = -1;

/** A text as term ids, in order and without stop words. */
export interface Passage {
  terms: number[];
  title: number[];
  /** The title without a closing qualifier, as in "Mercury (planet)": what other passages would call it. */
  subject: number[];
}

function isCapital(code: number): boolean {
  if (code < 0x80) return code >= 65 && code <= 90;
  const char = String.fromCharCode(code);
  return char !== char.toLowerCase();
}

/** The passages of one call, read once, with what the pile as a whole says about each term. */
export class Pile {
  readonly passages: Passage[];
  /** The query's terms are read first, so theirs are the ids under `queryTermCount`. */
  readonly query: number[];
  readonly queryTermCount: number;
  readonly stems: string[] = [];
  readonly #idOfWord = new Map<string, number>();
  readonly #idOfStem = new Map<string, number>();
  /** For each term, the times it was capitalised less the times it was not. */
  readonly #capitalLead: number[] = [];
  readonly #passagesWith: number[] = [];
  readonly #common: boolean[] = [];

  constructor(texts: readonly RerankPassage[], query = '') {
    this.query = this.#read(query);
    this.queryTermCount = this.stems.length;
    this.passages = texts.map(({ title = '', content }) => {
      const qualifier = title.endsWith(')') ? title.lastIndexOf('(') : -1;
      const subject = this.#read(qualifier > 0 ? title.slice(0, qualifier) : title);
      const whole = qualifier > 0 ? subject.concat(this.#read(title.slice(qualifier))) : subject;
      return { terms: this.#read(content), title: whole, subject };
    });
    const lastSeenIn = new Int32Array(this.stems.length).fill(-1);
    this.passages.forEach(({ title, terms }, index) => {
      for (const field of [title, terms]) {
        for (const term of field) {
          if (lastSeenIn[term] !== index) this.#passagesWith[term] = this.passagesWith(term) + 1;
          lastSeenIn[term] = index;
        }
      }
    });
  }

  passagesWith(term: number): number {
    return this.#passagesWith[term] as number;
  }

  /** BM25's inverse document frequency. */
  rarity(term: number): number {
    return Math.log((this.passages.length + 1) / (this.passagesWith(term) + 0.5));
  }

  /** Whether a term is frequent in English at large, which a small pile cannot show. */
  isCommon(term: number): boolean {
    return this.#common[term] as boolean;
  }

  isName(term: number): boolean {
    return (this.#capitalLead[term] as number) > 0;
  }

  #read(text: string): number[] {
    const terms: number[] = [];
    forEachWord(text, (word, start) => {
      const term = this.#idOfWord.get(word) ?? this.#addWord(word);
      if (term === STOP_WORD) return;
      terms.push(term);
      (this.#capitalLead[term] as number) += isCapital(text.charCodeAt(start)) ? 1 : -1;
    });
    return terms;
  }

  #addWord(word: string): number {
    const term = isStopWord(word) ? STOP_WORD : this.#addStem(stem(word));
    this.#idOfWord.set(word, term);
    return term;
  }

  #addStem(root: string): number {
    const known = this.#idOfStem.get(root);
    if (known !== undefined) return known;
    this.#idOfStem.set(root, this.stems.length);
    this.#capitalLead.push(0);
    this.#passagesWith.push(0);
    this.#common.push(isCommonTerm(root));
    return this.stems.push(root) - 1;
  }
}
