import { CLASS_COUNT, classOf, DIGIT, isLetter, LINE_BREAK } from './character-classes.js';

const PHASES = 3;
const LONG_WORD = 7;

export const CELL_COUNT = PHASES * CLASS_COUNT * CLASS_COUNT;
/** A weight is a whole number of these parts of a token. */
export const PARTS_PER_TOKEN = 64;

export interface PairModel {
  weights: Uint8Array;
  hanTiers: Uint8Array;
}

/**
 * Each character adds the chance that a token starts at it, looked up by its class, the class before it, and
 * the phase of the run before it: the start, middle or long tail of a word; the place in a group of three
 * digits; or the first, second or a later repeat of a symbol. Training passes `onCell` to see the look-ups.
 */
export function weighText(
  text: string,
  { weights, hanTiers }: PairModel,
  onCell?: (cell: number) => void,
): number {
  let parts = 0;
  let previous = LINE_BREAK;
  let phase = 0;
  let wordLength = 0;
  for (let index = 0; index < text.length; index++) {
    const current = classOf(text.charCodeAt(index), hanTiers);
    const cell = (phase * CLASS_COUNT + previous) * CLASS_COUNT + current;
    parts += weights[cell] as number;
    onCell?.(cell);

    wordLength = isLetter(current) ? wordLength + 1 : 0;
    if (wordLength > 0) phase = Number(wordLength > 1) + Number(wordLength >= LONG_WORD);
    else if (current !== previous) phase = 0;
    else phase = current === DIGIT ? (phase + 1) % PHASES : Math.min(phase + 1, PHASES - 1);
    previous = current;
  }
  return parts / PARTS_PER_TOKEN;
}
