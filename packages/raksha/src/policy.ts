import { integerIn, numberIn } from '@ojas/core';
import * as z from 'zod';
import { toolCallPolicySchema } from './tool-calls/tool-call-policy.js';
import { exceptionSchema } from './trust/exceptions.js';
import { trustPolicySchema } from './trust/trust-policy.js';

export const rakshaPolicySchema = z.strictObject({
  /** Findings at or above this block. Milder ones flag, from `medium` up. */
  blockSeverity: z.enum(['low', 'medium', 'high', 'critical']).default('high'),
  /** Longer text is not read, and its verdict is incomplete. */
  maxInputChars: integerIn(1, 2 ** 28).default(2 ** 24),
  /** The first that matches a source applies. */
  trustPolicies: z.array(trustPolicySchema).default([]),
  exceptions: z.array(exceptionSchema).default([]),
  maxQuarantinedItems: integerIn(1, 100_000).default(1000),
  maxQuarantinedChars: integerIn(0).default(2 ** 25),
  redactPersonalData: z.boolean().default(false),
  toolCalls: toolCallPolicySchema.prefault({}),
  /** The most confidence that a downgraded memory keeps. */
  downgradedConfidence: numberIn(0, 1).default(0.3),
  /** An answer at or above this risk is logged as `hallucination_detected`. */
  hallucinationThreshold: numberIn(0, 1).default(0.7),
});

export type RakshaPolicy = z.input<typeof rakshaPolicySchema>;
export type RakshaSettings = z.output<typeof rakshaPolicySchema>;
