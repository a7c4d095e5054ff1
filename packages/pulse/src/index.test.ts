import { expect, it } from 'vitest';
import * as pulse from './index.js';

it('exports only the public surface', () => {
  expect(Object.keys(pulse).sort()).toEqual([
    'Pulse',
    'calibrationModelSchema',
    'chanceOfSuccess',
    'fitCalibrationModel',
    'pulsePolicySchema',
  ]);
});
