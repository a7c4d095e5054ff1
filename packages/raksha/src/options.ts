import {
  functionSchema,
  type HallucinationDetector,
  integerIn,
  MAX_TIMER_MS,
  type ModuleOptions,
  numberIn,
  parseSettings,
  type PromptInjectionClassifier,
  SEVERITIES,
} from '@ojas/core';
import * as z from 'zod';

export interface RakshaOptions extends ModuleOptions {
  /** Second opinions. With any, the synchronous gates throw, and their `…Async` twins must be used. */
  classifiers?: readonly PromptInjectionClassifier[];
  /** They join the built-in detectors behind `detectHallucination`. */
  hallucinationDetectors?: readonly HallucinationDetector[];
  /** Asked at each gate. If it throws, safe mode counts as on. */
  safeMode?: () => boolean;
}

const plugIn = { name: z.string().min(1).max(100), timeoutMs: integerIn(1, MAX_TIMER_MS).optional() };

const optionsSchema = z.lazy(() =>
  z.object({
    classifiers: z
      .array(
        z.object({
          ...plugIn,
          threshold: numberIn(0, 1).optional(),
          severity: z.enum(SEVERITIES).optional(),
          classify: functionSchema,
        }),
      )
      .optional(),
    hallucinationDetectors: z
      .array(z.object({ ...plugIn, weight: numberIn(0, 1000).optional(), detect: functionSchema }))
      .optional(),
    safeMode: functionSchema.optional(),
  }),
);

/** A threshold of NaN would pass every attack, so plug-ins are checked like settings. */
export function checkOptions({ classifiers, hallucinationDetectors, safeMode }: RakshaOptions): void {
  if (classifiers === undefined && hallucinationDetectors === undefined && safeMode === undefined) return;
  parseSettings('Raksha plug-in', optionsSchema, { classifiers, hallucinationDetectors, safeMode });
}
