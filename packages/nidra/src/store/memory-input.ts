import { MEMORY_KINDS, numberIn, timestampSchema } from '@ojas/core';
import * as z from 'zod';

const MAX_NAME_CHARS = 256;
export const MAX_SOURCE_TRACES = 8;

export const nameSchema = z
  .string()
  .min(1, { error: 'must not be empty' })
  .max(MAX_NAME_CHARS, { error: `must be at most ${MAX_NAME_CHARS} characters` });

export const contentSchema = z.string().regex(/\S/, { error: 'must not be blank' });

/** Other fields are ignored, so that a recalled memory can be passed back. */
export const memoryInputSchema = z.object({
  id: nameSchema.optional(),
  content: contentSchema,
  timestamp: timestampSchema.nullish(),
  kind: z.enum(MEMORY_KINDS).optional(),
  confidence: numberIn(0, 1).optional(),
  trust: numberIn(0, 1).optional(),
  source: nameSchema.optional(),
  sourceTraceIds: z.array(z.string().max(512)).readonly().optional(),
});

export type MemoryInput = z.input<typeof memoryInputSchema>;
