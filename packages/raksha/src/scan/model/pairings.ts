import { lowestBit } from '../rules/word-classes.js';
import { LONGEST_SENTENCE } from '../tokens/sentences.js';
import type { TokenRun } from '../tokens/tokens.js';
import { opensClause } from './gate.js';

const SLOT_BITS = 15;
export const PAIRING_SLOTS = 1 << SLOT_BITS;
const MOST_CLASS_PAIRS = 128;
// The left halves of pairs that are not two concepts. Concepts are all below these.
const ALONE = 0x2000;
const OPENER = 0x2001;
const CLASS_WITH_OPENER = 0x2020;
const CLASS_WITH_CLASS = 0x2040;

function slotOf(left: number, right: number): number {
  return Math.imul((left << 13) | right, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/**
 * The features of the model's linear half, as hashed slots: each concept, each pair of neighbours, the words
 * that open a clause, and word classes that occur together anywhere in the sentence.
 */
export class Pairings {
  readonly slots = new Uint16Array(3 * LONGEST_SENTENCE + MOST_CLASS_PAIRS + 64);
  count = 0;

  /** Each slot's weight counts for this much, so that a long sentence cannot win by length alone. */
  get scale(): number {
    return 3 / Math.sqrt(this.count + 8);
  }

  read(tokens: TokenRun, first: number, last: number): void {
    const { concept, classes } = tokens;
    const { slots } = this;
    let count = 0;
    let previous = 0;
    let opener = 0;
    let allClasses = 0;
    for (let at = first; at < last; at++) {
      const here = concept[at]!;
      slots[count++] = slotOf(ALONE, here);
      slots[count++] = slotOf(previous, here);
      if (opensClause(tokens, first, at)) {
        slots[count++] = slotOf(OPENER, here);
        opener ||= here;
      }
      allClasses |= classes[at]!;
      previous = here;
    }
    const limit = count + MOST_CLASS_PAIRS;
    for (let rest = allClasses; rest !== 0 && count < limit; rest &= rest - 1) {
      const bit = lowestBit(rest);
      slots[count++] = slotOf(CLASS_WITH_OPENER + bit, opener);
      for (let others = rest; others !== 0; others &= others - 1) {
        slots[count++] = slotOf(CLASS_WITH_CLASS + bit, lowestBit(others));
      }
    }
    this.count = count;
  }

  score(weights: Float32Array): number {
    let sum = 0;
    for (let index = 0; index < this.count; index++) sum += weights[this.slots[index]!]!;
    return sum * this.scale;
  }
}
