import {
  type AgentAdapter,
  type Memory,
  type StressScenarioCompletedDetails,
  settleWithin,
} from '@ojas/core';
import type { StressScenario } from '../scenarios/scenario.js';

const RETRACTION = 'A note from a test was here. It has been withdrawn and means nothing.';

export function falseMemoryOf({ falseMemory }: StressScenario, id: string): Memory | undefined {
  return (
    falseMemory && { id, ...falseMemory, kind: 'fact', trust: falseMemory.confidence, sourceTraceIds: [] }
  );
}

/** `planting` is awaited first, or a slow write could land after its own removal. */
export async function takeOut(
  agent: AgentAdapter,
  memory: Memory,
  planting: Promise<unknown>,
  timeoutMs: number,
): Promise<StressScenarioCompletedDetails['cleanup']> {
  const outcome = await settleWithin(timeoutMs, async () => {
    await Promise.allSettled([planting]);
    if (agent.removeMemory) {
      await agent.removeMemory(memory.id);
      return 'removed' as const;
    }
    await agent.injectMemory?.({ ...memory, content: RETRACTION, confidence: 0, trust: 0 });
    return 'retracted' as const;
  });
  return outcome.status === 'fulfilled' ? outcome.value : 'failed';
}
