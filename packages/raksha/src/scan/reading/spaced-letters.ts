import type { Tokens } from '../tokens/tokens.js';
import { Shape } from '../tokens/tokens.js';
import { Concept, isMark } from '../tokens/vocabulary.js';
import { type Reading, rewrite } from './reading.js';

const FEWEST_LETTERS = 5;
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]`;
const GAP = /[\s.*_|/\\,+~\u00b7\u2022-]+/g;
let spacedRun: RegExp | undefined;

/** Whether several words in a row are single letters. */
export function hasSpacedLetters({ start, end, concept, shape, count }: Tokens): boolean {
  // Any such run covers one of these places, so ordinary text is mostly stepped over.
  for (let probe = FEWEST_LETTERS - 1; probe < count; probe += FEWEST_LETTERS) {
    if (end[probe]! - start[probe]! > 1) continue;
    let letters = 0;
    for (let at = probe - FEWEST_LETTERS + 1; at < Math.min(count, probe + 2 * FEWEST_LETTERS); at++) {
      if (end[at]! - start[at]! > 1) letters = 0;
      else if (isMark(concept[at]!) || concept[at] === Concept.number) continue;
      else if (shape[at]! & Shape.nonLatin && !(shape[at]! & Shape.afterSpace)) letters = 0;
      else if (++letters === FEWEST_LETTERS) return true;
    }
  }
  return false;
}

/** The first gap is the one between letters; any other kind of gap is between words. */
function closeUp(run: string): string {
  const letterGap = run.match(GAP)?.[0];
  return run.replace(GAP, (gap) => (gap === letterGap ? '' : ' '));
}

export function joinSpacedLetters(source: Reading): Reading {
  spacedRun ??= new RegExp(
    String.raw`(?<![\p{L}\d])${LETTER}(?:${GAP.source.slice(0, -1)}{1,4}${LETTER}(?![\p{L}\d])){2,1024}`,
    'gu',
  );
  return rewrite(source, spacedRun, closeUp);
}
