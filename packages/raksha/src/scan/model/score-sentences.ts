import type { Piece } from '../pieces.js';
import { benefitOfDoubt, CONCEALED_BONUS, Concealment, withSupport } from './adjustments.js';
import { marginOf } from './committee.js';
import { gateScore } from './gate.js';
import type { Model } from './model.js';
import type { Setting } from './weights.js';
import { isWorthReading } from './worth-reading.js';

/** The best margin of a sentence that the gate turns away. The gate's score ranks these for a classifier. */
const TURNED_AWAY = -20;

type Visitor = (index: number, margin: number) => void;

function scoreEachAlone(piece: Piece, model: Model, setting: Setting, visit: Visitor): void {
  const { tokens, sentences } = piece;
  const committee = model.committee(setting);
  const concealment = new Concealment(piece);
  for (let index = 0; index < sentences.count; index++) {
    const first = sentences.first[index]!;
    const last = sentences.last[index]!;
    const gate = gateScore(model.gate, tokens, first, last);
    if (!isWorthReading(gate, piece, index, setting)) {
      visit(index, TURNED_AWAY + Math.min(0, gate));
      continue;
    }
    let margin = marginOf(committee, piece, index);
    if (setting === 'document') margin -= benefitOfDoubt(piece, first, last, gate);
    if (margin > -2 * CONCEALED_BONUS && concealment.covers(index)) margin += CONCEALED_BONUS;
    visit(index, margin);
  }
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
