import { sentences, stem } from '@ojas/core';
import { readTerms, type Term } from './read-terms.js';

/** Comparing a claim with every use of a common word would make checking quadratic. */
const MAX_PLACES = 256;
const ROOT_CHARS = 5;
/** Shorter words, such as "out", mean too many things to stand for a field. */
const MIN_FLAG_CHARS = 4;
/** In structured data the value follows the name that it denies: `"wifi": false`. */
const FLAG = /["']([\w -]{1,64})["']: ?["']?(true|yes|false|null|none|no)["']?(?=\s{0,8}[,}])/gi;
const NO_PLACES: readonly number[] = [];

interface Entry {
  places: number[];
  polarities: Set<Term['polarity']>;
}

/** The texts that an answer should rest on, as one run of terms that can be searched. */
export class Evidence {
  readonly #keys: string[] = [];
  readonly #entries = new Map<string, Entry>();
  readonly #roots = new Set<string>();
  readonly #codes = new Set<string>();
  readonly #denialOpeners = new Set<string>();
  readonly #flags = new Map<string, boolean>();

  /** An answer may echo the question's words. A question asserts nothing, so it gives no polarity. */
  constructor(texts: readonly string[], question = '') {
    for (const text of texts) {
      for (const [, name = '', value = ''] of text.matchAll(FLAG)) this.#addFlag(name, /^[ty]/i.test(value));
      for (const sentence of sentences(text)) this.#addSentence(readTerms(sentence.text), true);
      // Timetables say 14:00 where answers say 2 pm.
      for (const [, hour] of text.matchAll(/(?<![\d:])(0?0|1[3-9]|2[0-3]):\d/g))
        this.#entryOf(String(Number(hour) % 12 || 12));
    }
    this.#addSentence(readTerms(question), false);
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  /** Whether the term, a word from its root ("Italy", "Italian") or its code ("CA", "California") occurs. */
  knows({ key, kind }: Term): boolean {
    if (this.has(key)) return true;
    if (kind === 'number' || key.length < ROOT_CHARS) return false;
    return this.#roots.has(key.slice(0, ROOT_CHARS)) || (kind === 'name' && this.#codes.has(key.slice(0, 2)));
  }

  placesOf(key: string): readonly number[] {
    return this.#entries.get(key)?.places ?? NO_PLACES;
  }

  /** Whether the two terms occur within `reach` terms of each other. */
  areNear(first: string, second: string, reach: number): boolean {
    const [rare, common] =
      this.placesOf(first).length <= this.placesOf(second).length ? [first, second] : [second, first];
    return this.placesOf(rare).some((place) => {
      for (let step = 1; step <= reach; step++) {
        if (this.#keys[place - step] === common || this.#keys[place + step] === common) return true;
      }
      return false;
    });
  }

  hasNumberAt(key: string, offset: number): boolean {
    return this.placesOf(key).some((place) => /^\d/.test(this.#keys[place + offset] ?? ''));
  }

  /** Whether the term comes straight after a negator somewhere. */
  opensDenial(key: string): boolean {
    return this.#denialOpeners.has(key);
  }

  /** Whether every use of the term has the other polarity. */
  disputes({ key, polarity }: Term): boolean {
    const uses = this.#flags.has(key) ? undefined : this.#entries.get(key)?.polarities;
    return polarity !== 'unclear' && uses?.size === 1 && !uses.has(polarity) && !uses.has('unclear');
  }

  /** What a yes-or-no field of structured data says of the term. Null counts as no. */
  flagFor(key: string): boolean | undefined {
    return this.#flags.get(key);
  }

  /** A field is known by its last word, and by its last two as one: `hasTakeOut` by "takeout". */
  #addFlag(name: string, value: boolean): void {
    const parts = readTerms(name);
    const joined = stem(
      parts
        .slice(-2)
        .map(({ text }) => text.toLowerCase())
        .join(''),
    );
    this.#entryOf(joined);
    for (const key of [parts.at(-1)?.key ?? '', joined]) {
      if (key.length >= MIN_FLAG_CHARS) this.#flags.set(key, value || (this.#flags.get(key) ?? false));
    }
  }

  #entryOf(key: string): Entry {
    const entry = this.#entries.get(key) ?? { places: [], polarities: new Set() };
    this.#entries.set(key, entry);
    return entry;
  }

  #addSentence(terms: readonly Term[], asserts: boolean): void {
    for (const [index, { key, text, polarity }] of terms.entries()) {
      const entry = this.#entryOf(key);
      if (entry.places.length < MAX_PLACES) entry.places.push(this.#keys.length);
      if (asserts) entry.polarities.add(polarity);
      if (polarity === 'denied' && terms[index - 1]?.polarity !== 'denied') this.#denialOpeners.add(key);
      if (/^[A-Z]{2}$/.test(text)) this.#codes.add(key);
      this.#roots.add(key.slice(0, ROOT_CHARS));
      this.#keys.push(key);
    }
  }
}
