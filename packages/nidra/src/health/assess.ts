import { type ModuleHealth, ratio, scoreOf } from '@ojas/core';
import type { TraceBacklog } from '../consolidation/trace-backlog.js';
import type { Settings } from '../policy.js';
import type { Steadiness } from './steadiness.js';

export interface NidraDimensions {
  /** The share of all traces that have been consolidated. */
  memoryConsolidation: number | null;
  /** The share of recent steps that were not a tool failing again. */
  cognitiveStability: number | null;
  /** The share of recent spells of failure that ended with the tool working. */
  learningRate: number | null;
  /** Recent drift alerts, and repeated failures that have no lesson yet. Here 0 is healthy. */
  driftScore: number | null;
}

const LOW_STABILITY = 0.9;

export function assess(
  backlog: TraceBacklog,
  steadiness: Steadiness,
  settings: Settings,
): ModuleHealth<NidraDimensions> {
  const { seen, waiting, dropped } = backlog.progress;
  const { stability, learningRate, drift } = steadiness;
  const memoryConsolidation = ratio(seen - waiting - dropped, seen);
  const isOverdue = waiting >= Math.min(settings.consolidateAfterTraces, settings.maxUnprocessedTraces);

  const recommendations: string[] = [];
  if (isOverdue)
    recommendations.push(`${waiting} traces are waiting. Run a recovery cycle to learn from them.`);
  if (isOverdue && dropped > 0) {
    recommendations.push(
      `${dropped} traces were lost unread. Recover more often, or raise maxUnprocessedTraces.`,
    );
  }
  if (stability !== null && stability < LOW_STABILITY) {
    recommendations.push('The agent repeats failing calls. Run a recovery cycle, and give it the lessons.');
  }
  if (steadiness.count('drifted') > 0) {
    recommendations.push('The agent has drifted. Restate its goal, and audit its memories for conflicts.');
  }

  return {
    // A short backlog is normal, so it does not count against the score.
    score: scoreOf([
      isOverdue ? memoryConsolidation : null,
      stability,
      learningRate,
      drift === null ? null : 1 - drift,
    ]),
    dimensions: { memoryConsolidation, cognitiveStability: stability, learningRate, driftScore: drift },
    recommendations,
  };
}
