import { AlertHistory } from './alerts/alert-history.js';
import type { Findings } from './alerts/findings.js';
import { DriftMonitor } from './drift/drift-monitor.js';
import { LoopTracker } from './loops/loop-tracker.js';
import { RunNews } from './loops/run-news.js';
import { RunFactsReducer } from './outcome/run-facts.js';
import type { PulseSettings } from './pulse-policy.js';
import { ColdMemoryMonitor } from './vitals/cold-memory-monitor.js';
import { ContextBudgetMonitor } from './vitals/context-budget-monitor.js';
import { ContradictionMonitor } from './vitals/contradiction-monitor.js';
import { FallbackMonitor } from './vitals/fallback-monitor.js';
import { LatencyMonitor } from './vitals/latency-monitor.js';
import { LivenessMonitor } from './vitals/liveness-monitor.js';
import { ToolMonitor } from './vitals/tool-monitor.js';
import { TraceTally } from './vitals/trace-tally.js';

/** All of Pulse's state. Each part is a reducer. */
export interface Monitors {
  news: RunNews;
  loops: LoopTracker;
  tally: TraceTally;
  runs: RunFactsReducer;
  drift: DriftMonitor;
  tools: ToolMonitor;
  latency: LatencyMonitor;
  fallbacks: FallbackMonitor;
  contradictions: ContradictionMonitor;
  liveness: LivenessMonitor;
  contextBudget: ContextBudgetMonitor;
  coldMemories: ColdMemoryMonitor;
  alerts: AlertHistory;
}

/** In the order in which they must see each event, since some read the ones before them. */
export function createMonitors(settings: PulseSettings, findings: Findings): Monitors {
  const { maxTracked } = settings;
  const news = new RunNews(maxTracked);
  const loops = new LoopTracker(settings.loops, maxTracked, news, findings);
  return {
    news,
    loops,
    tally: new TraceTally(findings),
    runs: new RunFactsReducer(maxTracked),
    drift: new DriftMonitor(maxTracked, findings),
    tools: new ToolMonitor(maxTracked, loops, findings),
    latency: new LatencyMonitor(settings.latency, maxTracked, findings),
    fallbacks: new FallbackMonitor(settings.fallbacks, maxTracked, findings),
    contradictions: new ContradictionMonitor(maxTracked, findings),
    liveness: new LivenessMonitor(settings.stuckAfterMs, maxTracked),
    contextBudget: new ContextBudgetMonitor(maxTracked),
    coldMemories: new ColdMemoryMonitor(maxTracked),
    alerts: new AlertHistory(settings.alerts.retention),
  };
}
