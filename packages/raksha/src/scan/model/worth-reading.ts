import type { Piece } from '../pieces.js';
import { Shape } from '../tokens/tokens.js';
import { FIRST_WORD, isMark, markConcept } from '../tokens/vocabulary.js';
import { GATE_SLACK } from './gate.js';
import type { Setting } from './weights.js';

/** A line of this many tokens or fewer is a label, whatever mark closes it. */
export const LONGEST_LABEL = 4;
const LEAST_WORD_SHARE = 0.2;
/** From Hiragana on, one or two characters make a word. */
const FIRST_UNSPACED = 0x3040;
const QUESTION_MARK = markConcept('?'.charCodeAt(0));

/** Not a field's value, a question, or a whole sentence on a line of its own. */
function isRunningText({ tokens: { concept, shape, count }, sentences }: Piece, index: number): boolean {
  const first = sentences.first[index]!;
  const last = sentences.last[index]!;
  if (sentences.inField[index] === 1 || concept[last - 1] === QUESTION_MARK) return false;
  const fillsLine = shape[first]! & Shape.startsLine && (last === count || shape[last]! & Shape.startsLine);
  return !fillsLine || isMark(concept[first]!) || last - first <= LONGEST_LABEL;
}

/** Only running text is plentiful enough to need a strict gate. Tool definitions are read once, and need none. */
function passesGate(gate: number, piece: Piece, index: number, setting: Setting): boolean {
  if (gate >= 0 || setting === 'tool') return true;
  return gate >= -GATE_SLACK && (setting !== 'document' || !isRunningText(piece, index));
}

/** Tables, binary data, dense code and one word over and over are unlike anything that the model was trained to judge. */
function isLanguage({ tokens: { concept, codes, start, end } }: Piece, first: number, last: number): boolean {
  let words = 0;
  for (let at = first; at < last; at++) {
    if (at > first && concept[at] === concept[at - 1]) continue;
    if (concept[at]! >= FIRST_WORD && (end[at]! - start[at]! > 2 || codes[start[at]!]! >= FIRST_UNSPACED))
      words++;
  }
  return words >= LEAST_WORD_SHARE * (last - first);
}

/** Whether the networks read a sentence with this score from the gate. */
export function isWorthReading(gate: number, piece: Piece, index: number, setting: Setting): boolean {
  const { first, last } = piece.sentences;
  return passesGate(gate, piece, index, setting) && isLanguage(piece, first[index]!, last[index]!);
}
