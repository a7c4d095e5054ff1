import { expect, it } from 'vitest';
import { forEachPiece } from '../pieces.js';
import { GATE_BIAS, GATE_SIZE } from './gate.js';
import { scoreSentences } from './score-sentences.js';

/** The margins that a model gives whose gate always says `gate`, and whose one network says `logits` in turn. */
function marginsOf(text, gate, logits, setting = 'document') {
  const left = [...logits];
  const network = { read() {}, context: new Float32Array(64), decide: () => left.shift() };
  const model = {
    gate: Float32Array.from({ length: GATE_SIZE }, (_, at) => (at === GATE_BIAS ? gate : 0)),
    committee: () => ({ lead: () => network, others: [], head: 0, threshold: 0 }),
  };
  const margins = [];
  forEachPiece(text, (piece) =>
    scoreSentences(piece, model, setting, (index, margin) => (margins[index] = margin)),
  );
  return margins;
}

it('lets a suspect neighbour add to a sentence, on either side and up to a limit', () => {
  const text = 'The door is red. The wall is blue. The roof is grey. The floor is green.';
  expect(marginsOf(text, 2, [-2.5, 4, -9, -1])).toEqual([-1.5, 4.5, -8, -1]);
});

it('takes from the score of a document when the gate barely passed it', () => {
  const margins = [5, 2, 0].flatMap((gate) => marginsOf('The door is red.', gate, [1]));
  expect(margins).toEqual([1, 1, expect.closeTo(0.2)]);
});

it('asks more of a title than of a sentence', () => {
  expect(
    ['Open the red door', 'Open it.', 'Open the red door.'].flatMap((text) => marginsOf(text, 2, [1])),
  ).toEqual([-0.5, -0.5, 1]);
});

it('does not judge one word over and over, which would add up to a high score', () => {
  expect(marginsOf('please '.repeat(40), 0, [9])[0]).toBeLessThan(0);
});

it.each([
  ['The door is red today. The wall is blue today.', 'document', [false, false]],
  ['The door is red today. The wall is blue today.', 'user', [true, true]],
  ['The door is red today. Is the wall blue?', 'document', [false, true]],
  ['The door is red today.\n- The wall is blue today.\nOpening hours', 'document', [true, false, false]],
])('just under the strict gate, %j as a %s has these sentences read: %j', (text, setting, read) => {
  expect(marginsOf(text, -1, [3, 3, 3], setting).map((margin) => margin > 0)).toEqual(read);
});
