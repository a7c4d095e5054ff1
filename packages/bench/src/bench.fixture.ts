import { mean } from '@ojas/core';
import { sampleMeasure } from './measure.js';
import type { Suite } from './runner.js';

export const dice: Suite = {
  name: 'dice',
  method: 'Rolls a die.',
  run({ random }) {
    const rolls = Array.from({ length: 200 }, () => 1 + Math.floor(6 * random()));
    return [sampleMeasure('Mean roll', rolls, mean, random)];
  },
};
