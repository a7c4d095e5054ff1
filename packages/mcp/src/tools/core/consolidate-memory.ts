import type { Ojas, RecoveryResult } from '@ojas/runtime';
import * as z from 'zod';
import { defineTool, sessionArguments } from '../define-tool.js';
import { snakeKeys } from '../snake-case.js';

const MAX_LISTED = 50;

export const learningSchema = z.object({
  applied: z.boolean(),
  reason: z.string().optional().describe('Why nothing was stored.'),
  traces: z.number(),
  memories_proposed: z.number(),
  memories_created: z.number(),
});
type Learning = z.input<typeof learningSchema>;

/** Proposed memories have not been screened, so only their number is given. */
export async function previewLearning(ojas: Ojas, reason: string): Promise<Learning> {
  const { tracesProcessed, memories } = await ojas.nidra.analyseUnprocessed();
  return {
    applied: false,
    reason,
    traces: tracesProcessed,
    memories_proposed: memories.length,
    memories_created: 0,
  };
}

export function describeLearning(result: RecoveryResult): Learning {
  const { memoriesCreated, memoriesUpdated = 0, memoriesRejected = 0 } = result;
  return {
    applied: result.recovered,
    reason: result.reason,
    traces: result.tracesProcessed ?? 0,
    memories_proposed: memoriesCreated + memoriesUpdated + memoriesRejected,
    memories_created: memoriesCreated,
  };
}

const pairs = z.array(
  z.object({ older_id: z.string(), newer_id: z.string(), basis: z.string(), advice: z.string() }),
);
const outputSchema = z.object({
  audit_basis: z.string().describe('How the findings were reached, and so how far to trust them.'),
  memories_checked: z.number(),
  duplicates: pairs,
  conflicts: pairs,
  similar: pairs.describe('Pairs that may say the same thing in other words.'),
  stale: z.array(z.object({ id: z.string(), reason: z.string(), advice: z.string() })),
  unlisted: z.number().describe('Findings beyond the first 50 of each kind.'),
  learning: learningSchema,
});

/** The audit comes first, so that what it says of itself stays true when new memories follow. */
async function consolidate(
  ojas: Ojas,
  learn: () => Promise<Learning>,
): Promise<z.input<typeof outputSchema>> {
  const { basis, memoriesChecked, duplicates, conflicts, similar, stale } = await ojas.nidra.audit();
  const unlisted = [duplicates, conflicts, similar, stale].map(({ length }) =>
    Math.max(0, length - MAX_LISTED),
  );
  return {
    audit_basis: `The audit covers the memories that Ojas held for this session before this call, and none that the agent keeps elsewhere. ${basis}`,
    memories_checked: memoriesChecked,
    duplicates: duplicates.slice(0, MAX_LISTED).map(snakeKeys),
    conflicts: conflicts.slice(0, MAX_LISTED).map(snakeKeys),
    similar: similar.slice(0, MAX_LISTED).map(snakeKeys),
    stale: stale.slice(0, MAX_LISTED),
    unlisted: unlisted.reduce((total, more) => total + more),
    learning: await learn(),
  };
}

export const consolidateMemory = defineTool({
  name: 'ojas_consolidate_memory',
  title: 'Consolidate memory',
  description:
    'Audits stored memories for duplicates, conflicts and stale entries. With allow_new_memories, also turns recorded steps into lessons.',
  effect: 'records',
  input: sessionArguments.extend({ allow_new_memories: z.boolean().default(false) }),
  output: outputSchema,
  run: ({ allow_new_memories }, call) =>
    allow_new_memories
      ? call.run((ojas) => consolidate(ojas, async () => describeLearning(await ojas.recover())))
      : call.read((ojas) => consolidate(ojas, () => previewLearning(ojas, 'allow_new_memories is false.'))),
});
