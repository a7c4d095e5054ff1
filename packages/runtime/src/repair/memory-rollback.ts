import { createMemoryRollbackExecutor, type RepairExecutor } from '@ojas/chikitsa';
import type { AgentAdapter } from '@ojas/core';
import type { Nidra } from '@ojas/nidra';

/** Undoes the last consolidation, in the store and in the agent, which was given the same memories. */
export function memoryRollbackExecutor(
  nidra: Nidra,
  boundAgent: () => AgentAdapter | undefined,
): RepairExecutor {
  return createMemoryRollbackExecutor<number>({
    currentPoint: () => nidra.stats.seq,
    safePoint: () => nidra.stats.seqBeforeLastConsolidation ?? undefined,
    async restore(seq) {
      const { removed, restored } = nidra.rollback(seq);
      const agent = boundAgent();
      for (const id of removed) await agent?.removeMemory?.(id);
      const back = new Set(restored);
      for (const memory of nidra.getMemories()) if (back.has(memory.id)) await agent?.injectMemory?.(memory);
    },
  });
}
