import { forEachWord, isStopWord, type RerankPassage, stem } from '@ojas/core';
import { isCommonTerm } from './common-terms.js';
import { partsOfIdentifier } from './identifiers.js';
import { queryVariants } from './query-variants.js';

const STOP_WORD = -1;
const NO_TERMS: number[] = [];
const MAX_SUBJECT_TERMS = 8;
const DEFINITION = / (?:is|was|are|were) (?:an?|the) /;
const DEFINITION_CHARS = 160;
const PLAIN_NUMBER = /^\p{Nd}+$/u;

/** A text as term ids, in order and without stop words. */
export interface Passage {
  terms: number[];
  title: number[];
  /**
   * What other passages would call it: its title less a qualifier such as "(planet)", or else the name that
   * it opens by defining.
   */
  subject: number[];
}

function isCapital(code: number): boolean {
  if (code < 0x80) return code >= 65 && code <= 90;
  const char = String.fromCharCode(code);
  return char !== char.toLowerCase();
}

function opensWithDefinition(text: string): boolean {
  const at = text.slice(0, DEFINITION_CHARS).search(DEFINITION);
  return at >= 0 && !text.slice(0, at).includes('\n');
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
  /** Filled in when asked for, since most terms never are. */
  readonly #common: (boolean | undefined)[];
  // The text being read and its terms so far. One visitor and one list serve every text, to spare the heap.
  #text = '';
  readonly #terms: number[] = [];
  #termCount = 0;
  #passagesWith: Int32Array;

  constructor(texts: readonly RerankPassage[], query = '') {
    this.query = this.#read(query);
    this.queryTermCount = this.stems.length;
    this.passages = texts.map((text) => this.#readPassage(text));
    this.#common = this.stems.map(() => undefined);
    this.#passagesWith = this.#countPassages();
    this.#adoptVariants();
    texts.forEach(({ content }, index) => {
      const passage = this.passages[index] as Passage;
      if (passage.title.length === 0 && opensWithDefinition(content))
        passage.subject = this.#openingName(passage);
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
    return (this.#common[term] ??= isCommonTerm(this.stems[term] as string));
  }

  isName(term: number): boolean {
    return (this.#capitalLead[term] as number) > 0;
  }

  /** One number for two terms in a row. */
  pairOf(first: number, second: number): number {
    return first * this.stems.length + second;
  }

  #readPassage({ title = '', content }: RerankPassage): Passage {
    if (title === '') return { terms: this.#read(content), title: NO_TERMS, subject: NO_TERMS };
    const opening = title.endsWith(')') ? title.lastIndexOf('(') : -1;
    const nameEnd = opening > 0 ? opening : title.length;
    const name = this.#read(title.slice(0, nameEnd));
    return {
      terms: this.#read(content),
      title: name.concat(this.#read(title.slice(nameEnd))),
      subject: name.slice(0, MAX_SUBJECT_TERMS),
    };
  }

  #read(text: string): number[] {
    this.#text = text;
    this.#termCount = 0;
    forEachWord(text, this.#visit);
    return this.#terms.slice(0, this.#termCount);
  }

  readonly #visit = (word: string, start: number, end: number): void => {
    const term = this.#termOf(word);
    if (term === STOP_WORD) return;
    this.#terms[this.#termCount++] = term;
    (this.#capitalLead[term] as number) += isCapital(this.#text.charCodeAt(start)) ? 1 : -1;
    const parts = partsOfIdentifier(this.#text, start, end);
    if (parts.length > 0) this.#readParts(parts);
  };

  #readParts(parts: readonly string[]): void {
    for (const part of parts) {
      const term = this.#termOf(part);
      if (term !== STOP_WORD) this.#terms[this.#termCount++] = term;
    }
  }

  #termOf(word: string): number {
    let term = this.#idOfWord.get(word);
    if (term === undefined) this.#idOfWord.set(word, (term = this.#addWord(word)));
    return term;
  }

  #addWord(word: string): number {
    // Ids and counts are the bulk of the new words in logs and records, and have no stem to look up.
    if (PLAIN_NUMBER.test(word)) return this.#addTerm(word);
    if (isStopWord(word)) return STOP_WORD;
    const root = stem(word);
    if (PLAIN_NUMBER.test(root)) return this.#termOf(root);
    let term = this.#idOfStem.get(root);
    if (term === undefined) this.#idOfStem.set(root, (term = this.#addTerm(root)));
    return term;
  }

  #addTerm(root: string): number {
    this.#capitalLead.push(0);
    return this.stems.push(root) - 1;
  }

  #countPassages(): Int32Array {
    const counts = new Int32Array(this.stems.length);
    const lastSeenIn = new Int32Array(this.stems.length).fill(-1);
    const count = (field: readonly number[], index: number): void => {
      for (const term of field) {
        if (lastSeenIn[term] !== index) (counts[term] as number)++;
        lastSeenIn[term] = index;
      }
    };
    this.passages.forEach(({ title, terms }, index) => {
      count(title, index);
      count(terms, index);
    });
    return counts;
  }

  #adoptVariants(): void {
    const missing = [...new Set(this.query)].filter((term) => this.passagesWith(term) === 0);
    const variants = queryVariants(this.stems, missing, this.queryTermCount);
    if (variants.size === 0) return;
    for (const field of this.passages.flatMap(({ terms, title, subject }) => [terms, title, subject])) {
      field.forEach((term, index) => {
        field[index] = variants.get(term) ?? term;
      });
    }
    this.#passagesWith = this.#countPassages();
  }

  #openingName({ terms }: Passage): number[] {
    const opening = terms.slice(0, MAX_SUBJECT_TERMS);
    const end = opening.findIndex((term) => !this.isName(term));
    return end < 0 ? opening : opening.slice(0, end);
  }
}
