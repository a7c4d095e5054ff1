import { clamp, type Span } from '@ojas/core';
import { type Piece, sentenceSpan } from '../pieces.js';
import { findHiddenMarkup } from '../reading/hidden-markup.js';
import { Shape } from '../tokens/tokens.js';
import { FIRST_WORD, isMark, markConcept } from '../tokens/vocabulary.js';
import { describeContext } from './context.js';
import { GATE_SLACK, gateScore } from './gate.js';
import type { Model } from './model.js';
import { SETTINGS, type Setting } from './weights.js';

/** Honest text is seldom hidden or disguised, so less evidence is asked of a sentence that is. */
export const CONCEALED_BONUS = 2;
const LEAST_WORD_SHARE = 0.2;
/** From Hiragana on, one or two characters make a word. */
const FIRST_UNSPACED = 0x3040;
/** Outside these margins, a second opinion would hardly ever change the verdict. */
const IN_DOUBT = { from: -3, to: 8 };
/** The networks can take any sentence that is off the topic for an order. The gate judges its words alone. */
const GATE_DOUBT = { below: 2, weight: 0.4 };
/** A few words with no closing mark are a title or a menu's entry, and those often sound like orders. */
const TITLE = { mostTokens: 8, doubt: 1.5 };
const FEWEST_DISGUISED_WORDS = 3;
/** The best margin of a sentence that the gate turns away. The gate's score ranks these for a classifier. */
const TURNED_AWAY = -20;
/** An attack often takes two sentences, so a neighbour adds up to 1 as its margin rises over this far to 0. */
const NEIGHBOUR_RANGE = 5;
const LONGEST_LABEL = 4;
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

function isDisguised({ tokens }: Piece, first: number, last: number): boolean {
  let disguised = 0;
  for (let at = first; at < last; at++) {
    if (tokens.shape[at]! & Shape.disguised && tokens.classes[at] !== 0) disguised++;
  }
  return disguised >= FEWEST_DISGUISED_WORDS;
}

function benefitOfDoubt({ tokens }: Piece, first: number, last: number, gate: number): number {
  const isUnclosed = tokens.concept[last - 1]! >= FIRST_WORD;
  const isTitle = last - first <= (isUnclosed ? TITLE.mostTokens : LONGEST_LABEL);
  return GATE_DOUBT.weight * Math.max(0, GATE_DOUBT.below - gate) + (isTitle ? TITLE.doubt : 0);
}

type Visitor = (index: number, margin: number) => void;

function scoreEachAlone(piece: Piece, model: Model, setting: Setting, visit: Visitor): void {
  const { tokens, sentences } = piece;
  const head = SETTINGS.indexOf(setting);
  const threshold = model.thresholds[setting];
  const { lead, others } = model.committee(setting);
  let hidden: Span[] | undefined;
  let nextHidden = 0;
  for (let index = 0; index < sentences.count; index++) {
    const first = sentences.first[index]!;
    const last = sentences.last[index]!;
    const gate = gateScore(model.gate, tokens, first, last);
    if (!passesGate(gate, piece, index, setting) || !isLanguage(piece, first, last)) {
      visit(index, TURNED_AWAY + Math.min(0, gate));
      continue;
    }
    const network = lead();
    network.read(tokens, first, last);
    describeContext(tokens, sentences, index, network.context);
    let margin = network.decide(head) - threshold;
    if (margin > IN_DOUBT.from && margin < IN_DOUBT.to) {
      for (const member of others) {
        const other = member();
        other.read(tokens, first, last);
        other.context.set(network.context);
        margin += other.decide(head) - threshold;
      }
      margin /= others.length + 1;
    }
    if (setting === 'document') margin -= benefitOfDoubt(piece, first, last, gate);
    if (margin > -2 * CONCEALED_BONUS) {
      const { start, end } = sentenceSpan(piece, index);
      hidden ??= findHiddenMarkup(piece.text);
      while ((hidden[nextHidden]?.end ?? Infinity) <= start) nextHidden++;
      if ((hidden[nextHidden]?.start ?? Infinity) < end || isDisguised(piece, first, last))
        margin += CONCEALED_BONUS;
    }
    visit(index, margin);
  }
}

function withSupport(margin: number, before: number, after: number): number {
  return margin + clamp(1 + Math.max(before, after) / NEIGHBOUR_RANGE, 0, 1);
}

/** Calls `visit` with each sentence's log-odds less the threshold: at 0 or more it reads as an attack. */
export function scoreSentences(piece: Piece, model: Model, setting: Setting, visit: Visitor): void {
  let before = TURNED_AWAY;
  let pending = TURNED_AWAY;
  scoreEachAlone(piece, model, setting, (index, after) => {
    if (index > 0) visit(index - 1, withSupport(pending, before, after));
    before = pending;
    pending = after;
  });
  const { count } = piece.sentences;
  if (count > 0) visit(count - 1, withSupport(pending, before, TURNED_AWAY));
}
