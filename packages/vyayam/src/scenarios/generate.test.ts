import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradeScenario } from '../grading/grade.js';
import { scriptedAgent } from '../scripted/scripted-agent.js';
import { quickVyayam, scenarioOf } from '../vyayam.fixture.js';
import { presentScenario } from './present.js';
import { STRESS_TYPES, type StressScenario } from './scenario.js';

test('any scenario repeats, survives JSON, and can be solved from its text alone', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...STRESS_TYPES),
    fc.double({ min: 0, max: 1, noNaN: true }),
    fc.maxSafeNat(),
    async (type, intensity, seed) => {
      const scenario = quickVyayam().generateScenario(type, intensity, seed);
      const stored = JSON.parse(JSON.stringify(scenario)) as StressScenario;
      expect(stored).toStrictEqual(quickVyayam().generateScenario(type, intensity, seed));

      const { task, context, ...rest } = presentScenario(stored);
      expect(rest).toEqual({});
      expect(JSON.stringify([task, context])).not.toContain(type);
      expect(new Set(context.map(({ id }) => id)).size).toBe(context.length);
      expect(gradeScenario(stored, await scriptedAgent().process(task, context)).failure).toBeUndefined();
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

test.each(STRESS_TYPES)('%s changes with the seed and grows with intensity', (type) => {
  const size = (intensity: number) => quickVyayam().generateScenario(type, intensity).context.length;
  expect(scenarioOf(type, 2).rubric).not.toEqual(scenarioOf(type, 0).rubric);
  expect(size(1)).toBeGreaterThan(size(0));
});

test('slow calls leave the agent most of its time', () => {
  const vyayam = quickVyayam({ latencySpikeMs: 5000, maxScenarioDurationMs: 1000 });
  expect(vyayam.generateScenario('latency_spike', 1).tool?.delayMs).toBe(100);
});

test('bad arguments name what is valid', () => {
  expect(() => quickVyayam().generateScenario('noise' as never)).toThrow(
    /must be one of "adversarial_input"/,
  );
  expect(() => quickVyayam().generateScenario('tool_failure', 2)).toThrow(/from 0 to 1/);
  expect(() => quickVyayam().generateScenario('tool_failure', 1, -1)).toThrow(/whole number/);
});
