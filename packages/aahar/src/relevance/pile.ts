import { forEachWord, isStopWord, type RerankPassage, stem } from '@ojas/core';
import { isCommonTerm } from './common-terms.js';
import { queryVariants } from './query-variants.js';

const STOP_WORD = -1;
const NO_TERMS: number[] = [];
const MAX_SUBJECT_TERMS = 8;
const DEFINITION = / (?:is|was|are|were) (?:an?|the) /;
const DEFINITION_CHARS = 160;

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
  readonly #common: boolean[] = [];
  #passagesWith: Int32Array;

  constructor(texts: readonly RerankPassage[], query = '') {
    this.query = this.#read(query);
    this.queryTermCount = this.stems.length;
    this.passages = texts.map((text) => this.#readPassage(text));
    this.#passagesWith = this.#countPassages();
    this.#adoptVariants();
    texts.forEach(({ content }, index) => {
      const passage = this.passages[index] as Passage;
      const name = passage.title.length === 0 ? this.#openingName(passage) : [];
      if (name.length > 0 && opensWithDefinition(content)) passage.subject = name;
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
    this.#common.push(isCommonTerm(root));
    return this.stems.push(root) - 1;
  }

  #countPassages(): Int32Array {
    const counts = new Int32Array(this.stems.length);
    const lastSeenIn = new Int32Array(this.stems.length).fill(-1);
    this.passages.forEach(({ title, terms }, index) => {
      for (const field of [title, terms]) {
        for (const term of field) {
          if (lastSeenIn[term] !== index) (counts[term] as number)++;
          lastSeenIn[term] = index;
        }
      }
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
