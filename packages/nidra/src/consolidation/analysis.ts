import { integerIn, MEMORY_KINDS, type Memory, numberIn } from '@ojas/core';
import * as z from 'zod';
import { contentSchema, nameSchema } from '../store/memory-input.js';

export interface Reinforcement {
  id: string;
  sightings: number;
  sourceTraceIds: readonly string[];
}

/** What a consolidation would do. It is plain JSON, and changes nothing until it is committed. */
export interface MemoryAnalysis {
  /** New memories, and new versions of stored ones. The same traces always give the same ids. */
  memories: Memory[];
  /** Stored memories that the traces bear out again. */
  reinforced: Reinforcement[];
  /** The ids of cold memories, of low confidence, that consolidation itself once made. */
  prunable: string[];
  tracesProcessed: number;
  /** Findings left out because of `maxMemoriesPerCycle` or `maxMemories`. */
  omitted: number;
  /** Why the summariser's wording is missing from some memories. */
  warnings: string[];
  /** For `commitAnalysis`. */
  basis: {
    generation: number;
    throughSeq: number;
    evidence: { id: string; gist: string; seqs: number[] }[];
  };
}

const traceIds = z.array(z.string());

export const memorySchema = z.object({
  id: nameSchema,
  content: contentSchema,
  kind: z.enum(MEMORY_KINDS),
  confidence: numberIn(0, 1),
  trust: numberIn(0, 1),
  timestamp: z.string(),
  sourceTraceIds: traceIds,
  source: z.string().optional(),
});

export const analysisSchema: z.ZodType<MemoryAnalysis> = z.object({
  memories: z.array(memorySchema),
  reinforced: z.array(z.object({ id: z.string(), sightings: integerIn(1), sourceTraceIds: traceIds })),
  prunable: z.array(z.string()),
  tracesProcessed: integerIn(0),
  omitted: integerIn(0),
  warnings: z.array(z.string()),
  basis: z.object({
    generation: integerIn(0),
    throughSeq: integerIn(0),
    evidence: z.array(z.object({ id: z.string(), gist: z.string(), seqs: z.array(integerIn(1)) })),
  }),
});
