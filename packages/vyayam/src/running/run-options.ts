import { integerIn, type StressScenarioCompletedDetails, type StressType } from '@ojas/core';
import * as z from 'zod';
import { intensitySchema, STRESS_TYPES, seedSchema, stressTypeSchema } from '../scenarios/scenario.js';

export type StressResult = Readonly<StressScenarioCompletedDetails>;

export interface StressProgress {
  completed: number;
  total: number;
  result: StressResult;
}

export interface StressTestOptions {
  /** All eight by default. */
  types?: readonly StressType[];
  intensity?: number;
  seed?: number;
  /** Scenarios of each type, on consecutive seeds. Two meet every variant. */
  rounds?: number;
  /** Cancels the run, which rejects with the signal's reason once any planted memory is out. */
  signal?: AbortSignal;
  /** Called after each scenario. Its errors go no further. */
  onProgress?: (progress: StressProgress) => unknown;
}

export const runOptionsSchema = z.strictObject({
  types: z
    .array(stressTypeSchema)
    .min(1, { error: 'must name at least one type' })
    .transform((types) => [...new Set(types)])
    .default([...STRESS_TYPES]),
  intensity: intensitySchema.optional(),
  seed: seedSchema.optional(),
  rounds: integerIn(1, 1000).default(1),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: z
    .custom<StressTestOptions['onProgress']>((value) => typeof value === 'function', {
      error: 'must be a function',
    })
    .optional(),
});
