import { mean, seededRandom } from '@ojas/core';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { setUp, work } from '../pulse.fixture.js';
import { BUILT_IN_MODEL } from './built-in-model.generated.js';
import { calibrationModelSchema, chanceOfSuccess } from './calibration-model.js';
import { fitCalibrationModel, type LabelledRun } from './fit-calibration-model.js';
import { mapFeatures, type RunFeatures } from './run-features.js';

const features = (some: Partial<RunFeatures>) => mapFeatures((name) => some[name] ?? 0);

function runs(count: number, chanceOf: (sign: number) => number, source?: string): LabelledRun[] {
  const random = seededRandom(7);
  return Array.from({ length: count }, () => {
    const sign = random();
    return { features: features({ repeats: sign }), success: random() < chanceOf(sign), source };
  });
}

it('learns the chances that the runs show', () => {
  const model = fitCalibrationModel(runs(4000, (sign) => 0.95 - 0.5 * sign));
  for (const sign of [0.1, 0.5, 0.9]) {
    expect(chanceOfSuccess(model, features({ repeats: sign }))).toBeCloseTo(0.95 - 0.5 * sign, 1);
  }
});

it('never counts a warning sign in favour of a run', () => {
  expect(fitCalibrationModel(runs(4000, (sign) => sign)).weights.repeats).toBe(0);
});

it('gives a small source nearly the say of a large one', () => {
  const model = fitCalibrationModel([...runs(4000, () => 0.9, 'large'), ...runs(400, () => 0.1, 'small')]);
  expect(mean(model.curve.map(({ chance }) => chance))).toBeCloseTo(0.52, 1);
});

it('always gives a model that survives a file and that Pulse accepts', () => {
  const run = fc.record({
    features: fc
      .record({ gaveUp: fc.constantFrom(0, 1), longCalls: fc.double({ min: 0, max: 3, noNaN: true }) })
      .map(features),
    success: fc.boolean(),
  });
  const both = runs(40, () => 0.5).map((each, index) => ({
    features: features({}),
    success: index % 2 === 0,
    source: each.source,
  }));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 80, size: 'max' }), (extra) => {
      const calibrationModel = JSON.parse(
        JSON.stringify(fitCalibrationModel([...both, ...extra], { basis: 'my model' })),
      );
      const { pulse, record } = setUp({ calibrationModel });
      record(...work(2));
      const { value, basis } = pulse.predictOutcome();
      return value !== null && value > 0 && value < 1 && basis.includes('my model');
    }),
    { seed: 1, numRuns: 30 },
  );
});

it('says what it needs', () => {
  expect(() => fitCalibrationModel(runs(50, () => 1))).toThrow(
    /at least 10 runs that succeeded and 10 that failed \(got 50 and 0\)/,
  );
  expect(() => fitCalibrationModel([{ features: features({ repeats: Number.NaN }), success: true }])).toThrow(
    /0.features.repeats/,
  );
});

it('ships a valid model that never gives two risks the same chance', () => {
  expect(calibrationModelSchema.safeParse(BUILT_IN_MODEL).success).toBe(true);
  const chances = Array.from({ length: 100 }, (_, index) =>
    chanceOfSuccess(BUILT_IN_MODEL, features({ repeats: index / 10 })),
  );
  expect(chances).toEqual([...new Set(chances)].sort((a, b) => b - a));
});

it('refuses a curve that rises', () => {
  const curve = [
    { risk: 0, chance: 0.2 },
    { risk: 1, chance: 0.8 },
  ];
  expect(() => setUp({ calibrationModel: { ...BUILT_IN_MODEL, curve } })).toThrow(
    /calibrationModel.curve must rise in risk/,
  );
});
