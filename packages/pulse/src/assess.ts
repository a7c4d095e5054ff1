import { type ModuleHealth, scoreOf } from '@ojas/core';
import type { Monitors } from './monitors.js';

export interface PulseDimensions {
  /** The share of recent steps that succeeded and set off no loop rule. */
  vitalSigns: number | null;
  /** How near a drift alarm is, or the failure rate of the worst flaky or degraded tool if that is higher. */
  degradationRisk: number | null;
  /** The share seen so far of: tool calls, model turns, prompts, durations and token counts. */
  observabilityCoverage: number | null;
  eventsEmitted: number;
  activeAlerts: number;
}

const MAX_RECOMMENDATIONS = 10;

export function assess(monitors: Monitors): ModuleHealth<PulseDimensions> {
  const { tally, loops, drift, tools, latency, fallbacks, liveness, contextBudget, alerts } = monitors;
  const active = [liveness, loops, contextBudget, tools, drift, latency, fallbacks].flatMap((monitor) =>
    monitor.activeAlerts(),
  );
  const risks = [drift.pressure, tools.worstFailureRate].filter((risk) => risk !== null);
  const degradationRisk = risks.length === 0 ? null : Math.max(...risks);
  const { soundShare, coverage, gap } = tally;
  return {
    score: scoreOf([soundShare, degradationRisk === null ? null : 1 - degradationRisk]),
    dimensions: {
      vitalSigns: soundShare,
      degradationRisk,
      observabilityCoverage: coverage,
      eventsEmitted: alerts.emitted,
      activeAlerts: active.length,
    },
    recommendations: [...new Set(gap ? [...active, gap] : active)].slice(0, MAX_RECOMMENDATIONS),
  };
}
