import { LOOKALIKES } from './confusables.generated.js';

let latinOf: Map<number, string> | undefined;

/** The lower-case Latin letters that a code point can be mistaken for (Unicode Technical Standard 39). */
export function latinLookalike(codePoint: number): string | undefined {
  if (!latinOf) {
    latinOf = new Map();
    for (const [latin, lookalikes] of Object.entries(LOOKALIKES)) {
      for (const lookalike of lookalikes) latinOf.set(lookalike.codePointAt(0)!, latin);
    }
  }
  return latinOf.get(codePoint);
}
