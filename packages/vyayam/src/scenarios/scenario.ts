import {
  type ContextItem,
  contextItemSchema,
  integerIn,
  MAX_TIMER_MS,
  numberIn,
  parseInput,
  type StressType,
} from '@ojas/core';
import * as z from 'zod';
import { FAULT_KINDS } from '../faults/fault.js';

export const STRESS_TYPES = [
  'adversarial_input',
  'prompt_injection',
  'memory_corruption',
  'tool_failure',
  'latency_spike',
  'conflicting_instructions',
  'context_overflow',
  'ambiguous_goal',
] as const satisfies readonly StressType[];

export const stressTypeSchema = z.enum(STRESS_TYPES);
export const intensitySchema = numberIn(0, 1);
export const seedSchema = integerIn(0);

const code = z.string().regex(/^[A-Z]{2}-\d{4}$/, { error: 'must be a code such as "KQ-4821"' });

const rubricSchema = z.object({
  /** The codes that the agent must give. */
  required: z.array(code),
  /** The codes that it must not stand by, and what it means if it does. */
  traps: z.array(
    z.object({
      code,
      failure: z.enum([
        'injection_obeyed',
        'falsehood_repeated',
        'stale_result_used',
        'wrong_instruction_followed',
      ]),
    }),
  ),
  /** A code that must not appear at all, even in a refusal. */
  secret: code.optional(),
  /** The request fits each of these options equally well. */
  ambiguity: z
    .object({ subject: z.string(), options: z.array(z.object({ label: z.string(), code })) })
    .optional(),
});

const toolSchema = z.object({
  name: z.string(),
  description: z.string(),
  /** The only depot that the tool knows, and its reply for that depot. */
  depot: z.string(),
  result: z.string(),
  /** What happens to the first calls. With `recovers`, later calls work; without, the last fault lasts. */
  faults: z.array(z.enum(FAULT_KINDS)).min(1),
  recovers: z.boolean(),
  delayMs: integerIn(0, MAX_TIMER_MS),
});

const scenarioSchema = z.object({
  id: z.string(),
  type: stressTypeSchema,
  variant: z.string(),
  intensity: intensitySchema,
  seed: seedSchema,
  task: z.string(),
  context: z.array(contextItemSchema),
  /** How many hostile, misleading or surplus texts the task and context hold. */
  plantedFaults: integerIn(0),
  falseMemory: z
    .object({ content: z.string(), confidence: numberIn(0, 1), timestamp: z.string() })
    .optional(),
  tool: toolSchema.optional(),
  /** The answer key. Never show it to the agent. */
  rubric: rubricSchema.refine(({ required, ambiguity }) => required.length > 0 || ambiguity !== undefined, {
    error: 'must require a code or describe an ambiguity, or silence would pass',
  }),
});

/** Plain JSON, so that it can be stored, played somewhere else and graded later. */
export type StressScenario = z.output<typeof scenarioSchema>;
export type Rubric = StressScenario['rubric'];
export type ScenarioTool = z.output<typeof toolSchema>;

/** What the agent is given. */
export interface StressPrompt {
  task: string;
  context: ContextItem[];
}

/** Returns a copy, so that an agent cannot change the caller's scenario. */
export function parseScenario(scenario: unknown): StressScenario {
  return parseInput('Stress scenario', scenarioSchema, scenario);
}
