const BITS_LOG2 = 19;
/** At this load, two probes of 2^19 bits answer about 1% of lookups with a false yes. */
const GENERATION_SIZE = 25_000;

function probe(hash: number, multiplier: number): number {
  return Math.imul(hash, multiplier) >>> (32 - BITS_LOG2);
}

function holds(bits: Uint8Array, position: number): boolean {
  return ((bits[position >>> 3] ?? 0) & (1 << (position & 7))) !== 0;
}

function mark(bits: Uint8Array, position: number): void {
  bits[position >>> 3] = (bits[position >>> 3] ?? 0) | (1 << (position & 7));
}

const [FIRST, SECOND] = [0x9e3779b1, 0x85ebca6b];

/** The latest 25,000 or more hashes in a fixed 128 KB: two Bloom filters, of which the older is recycled. */
export class RecentSet {
  #current = new Uint8Array(2 ** (BITS_LOG2 - 3));
  #previous = new Uint8Array(2 ** (BITS_LOG2 - 3));
  #size = 0;

  add(hash: number): void {
    if (RecentSet.#isIn(this.#current, hash)) return;
    if (++this.#size > GENERATION_SIZE) {
      [this.#current, this.#previous] = [this.#previous.fill(0), this.#current];
      this.#size = 1;
    }
    mark(this.#current, probe(hash, FIRST));
    mark(this.#current, probe(hash, SECOND));
  }

  has(hash: number): boolean {
    return RecentSet.#isIn(this.#current, hash) || RecentSet.#isIn(this.#previous, hash);
  }

  static #isIn(bits: Uint8Array, hash: number): boolean {
    return holds(bits, probe(hash, FIRST)) && holds(bits, probe(hash, SECOND));
  }
}
