import { conceptVectors, DIMENSIONS } from './vectors.js';

/** The leading dimensions of a concept's vector carry most of its topic. */
export const GIST_DIMENSIONS = 32;

/**
 * The sum of up to 256 concepts' vectors. Four signed bytes are read at once, shifted to be unsigned, and
 * added two at a time in the halves of a 32-bit number.
 */
export class Gist {
  count = 0;
  readonly #pairs = new Int32Array(GIST_DIMENSIONS / 2);
  readonly #sums = new Uint16Array(this.#pairs.buffer);
  readonly #quads = new Int32Array(conceptVectors().buffer);

  clear(): this {
    this.#pairs.fill(0);
    this.count = 0;
    return this;
  }

  add(concept: number): void {
    const pairs = this.#pairs;
    const row = (concept * DIMENSIONS) >> 2;
    for (let quad = 0; quad < GIST_DIMENSIONS / 4; quad++) {
      const bytes = this.#quads[row + quad]! ^ 0x80808080;
      pairs[2 * quad]! += bytes & 0xff00ff;
      pairs[2 * quad + 1]! += (bytes >> 8) & 0xff00ff;
    }
    this.count++;
  }

  /** One component. Their order is fixed, but is not that of the vectors. */
  at(index: number): number {
    return this.#sums[index]! - 128 * this.count;
  }

  cosine(other: Gist): number {
    let product = 0;
    let ownSquare = 1;
    let otherSquare = 1;
    for (let index = 0; index < GIST_DIMENSIONS; index++) {
      product += this.at(index) * other.at(index);
      ownSquare += this.at(index) * this.at(index);
      otherSquare += other.at(index) * other.at(index);
    }
    return product / Math.sqrt(ownSquare * otherSquare);
  }
}
