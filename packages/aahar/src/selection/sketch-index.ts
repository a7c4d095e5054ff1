const SLOTS = 16;
/** Texts that share 80% of their pairs miss on all four bands about once in a hundred. */
const BANDS = 4;
/** One for each band, and one for the exact terms. */
const KEYS = BANDS + 1;
const EMPTY = 2 ** 30;
const NONE = -1;
/** Keeps the work linear on a pile of look-alikes. */
const MAX_PROBES = 6;

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + Math.imul(value + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

/**
 * Finds texts that may be alike, by a MinHash of their pairs of terms. Texts are numbered from 0. It is a
 * chained hash table in flat arrays, because an object for each text cost more than reading the text.
 */
export class SketchIndex {
  readonly #slots: Int32Array;
  readonly #keys: Int32Array;
  readonly #heads: Int32Array;
  readonly #next: Int32Array;

  constructor(textCount: number) {
    this.#slots = new Int32Array(textCount * SLOTS).fill(EMPTY);
    this.#keys = new Int32Array(textCount * KEYS).fill(NONE);
    this.#next = new Int32Array(textCount * KEYS);
    this.#heads = new Int32Array(2 * textCount * KEYS + 1).fill(NONE);
  }

  /** Decisive terms go into every key, in order, so "costs 10" never meets "costs 12" or "never costs 10". */
  sketch(text: number, terms: readonly number[], decisive: readonly boolean[]): void {
    const slots = this.#slots;
    let exact = 0;
    let facts = 0;
    let before = NONE;
    for (const term of terms) {
      exact = mix(exact + 1, term);
      if (decisive[term]) facts = mix(facts + 1, term);
      const pair = mix(before, term);
      const slot = text * SLOTS + (pair % SLOTS);
      if (pair < (slots[slot] as number)) slots[slot] = pair;
      before = term;
    }
    this.#keys[text * KEYS] = exact;
    for (let band = 0; band < BANDS; band++) {
      let lowest = EMPTY;
      for (let slot = band; slot < SLOTS; slot += BANDS)
        lowest = Math.min(lowest, slots[text * SLOTS + slot] as number);
      if (lowest !== EMPTY) this.#keys[text * KEYS + 1 + band] = mix(facts, lowest);
    }
  }

  /** Lets later texts find this one. */
  add(text: number): void {
    for (let entry = text * KEYS; entry < (text + 1) * KEYS; entry++) {
      const key = this.#keys[entry] as number;
      if (key === NONE) continue;
      this.#next[entry] = this.#heads[key % this.#heads.length] as number;
      this.#heads[key % this.#heads.length] = entry;
    }
  }

  /** Added texts that share a key with this one, and at least `minAgreement` of its slots. */
  alike(text: number, minAgreement: number): number[] {
    const found: number[] = [];
    for (let own = text * KEYS; own < (text + 1) * KEYS; own++) {
      const key = this.#keys[own] as number;
      let entry = key === NONE ? NONE : (this.#heads[key % this.#heads.length] as number);
      for (let probe = 0; entry !== NONE && probe < MAX_PROBES; probe++) {
        const other = Math.floor(entry / KEYS);
        if (
          this.#keys[entry] === key &&
          !found.includes(other) &&
          this.#agreement(text, other) >= minAgreement
        ) {
          found.push(other);
        }
        entry = this.#next[entry] as number;
      }
    }
    return found;
  }

  #agreement(text: number, other: number): number {
    let filled = 0;
    let same = 0;
    for (let slot = 0; slot < SLOTS; slot++) {
      const own = this.#slots[text * SLOTS + slot];
      if (own === EMPTY) continue;
      filled++;
      if (own === this.#slots[other * SLOTS + slot]) same++;
    }
    return filled === 0 ? 1 : same / filled;
  }
}
