import type { DriftMetric, KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer, type TraceEvent } from '../state/keyed-reducer.js';
import { accumulate, type Cusum, newCusum } from './cusum.js';
import {
  type Baseline,
  FAILURE_THRESHOLD,
  failureEvidence,
  LEVEL_THRESHOLD,
  levelEvidence,
  newBaseline,
} from './evidence-of-drift.js';

const MAX_ACTIONS_PER_AGENT = 32;
/** Past this share of the threshold a baseline learns slowly, or it would follow the drift and hide it. */
const SUSPICIOUS = 0.3;
const SUSPICIOUS_PACE = 0.25;

const METRICS: Record<DriftMetric, { threshold: number; symptom: string }> = {
  failures: { threshold: FAILURE_THRESHOLD, symptom: 'fail more often' },
  duration: { threshold: LEVEL_THRESHOLD, symptom: 'take longer' },
  tokens: { threshold: LEVEL_THRESHOLD, symptom: 'use more tokens' },
};
const METRIC_NAMES = Object.keys(METRICS) as DriftMetric[];

/** Each action has its own levels, so that moving from a quick tool to a slow one is not drift. */
interface ActionLevels {
  action: string;
  duration: Baseline;
  tokens: Baseline;
}

interface AgentDrift {
  sums: Partial<Record<DriftMetric, Cusum>>;
  failureRate: Baseline;
  failuresInARow: number;
  /** The most recently used is last. */
  levels: ActionLevels[];
}

function paceOf({ sums }: AgentDrift, metric: DriftMetric): number {
  return (sums[metric]?.sum ?? 0) > SUSPICIOUS * METRICS[metric].threshold ? SUSPICIOUS_PACE : 1;
}

function levelsOf({ levels }: AgentDrift, action: string): ActionLevels {
  const index = levels.findLastIndex((each) => each.action === action);
  const known = levels[index];
  if (known && index === levels.length - 1) return known;
  if (known || levels.length >= MAX_ACTIONS_PER_AGENT) levels.splice(Math.max(0, index), 1);
  const found = known ?? { action, duration: newBaseline(), tokens: newBaseline() };
  levels.push(found);
  return found;
}

/** Compares each agent with its own past, across its runs. */
export class DriftMonitor extends KeyedReducer<AgentDrift> {
  readonly #findings: Findings;

  constructor(capacity: number, findings: Findings) {
    super(capacity);
    this.#findings = findings;
  }

  /** How near the nearest alarm is, from 0 to 1, or `null` while no baseline is ready. */
  get pressure(): number | null {
    let highest: number | null = null;
    for (const { sums } of this.states.values()) {
      for (const metric of METRIC_NAMES) {
        const cusum = sums[metric];
        if (cusum) highest = Math.max(highest ?? 0, cusum.sum / METRICS[metric].threshold);
      }
    }
    return highest;
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded' || event.details.kind === 'prompt') return;
    const { action, kind, success, durationMs, signals } = event.details;
    const agent = this.states.touch(event.agentId, () => ({
      sums: {},
      failureRate: newBaseline(),
      failuresInARow: 0,
      levels: [],
    }));
    // The model's turns between calls would halve every failure rate and break up every burst.
    if (kind === 'tool' || !success) {
      agent.failuresInARow = success ? 0 : agent.failuresInARow + 1;
      const evidence = failureEvidence(agent.failureRate, agent.failuresInARow, paceOf(agent, 'failures'));
      this.#weigh(event, agent, 'failures', evidence);
    }
    const tokens = signals?.tokens;
    if (durationMs === undefined && tokens === undefined) return;
    const levels = levelsOf(agent, action);
    if (durationMs !== undefined) {
      this.#weigh(
        event,
        agent,
        'duration',
        levelEvidence(levels.duration, durationMs, paceOf(agent, 'duration')),
      );
    }
    if (tokens !== undefined) {
      this.#weigh(event, agent, 'tokens', levelEvidence(levels.tokens, tokens, paceOf(agent, 'tokens')));
    }
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([agentId, { sums }]) =>
      METRIC_NAMES.filter((metric) => sums[metric]?.alarmed).map(
        (metric) =>
          `The steps of "${agentId}" ${METRICS[metric].symptom} than they used to. Find what changed.`,
      ),
    );
  }

  #weigh(event: TraceEvent, agent: AgentDrift, metric: DriftMetric, evidence: number | undefined): void {
    if (evidence === undefined) return;
    const { threshold, symptom } = METRICS[metric];
    const cusum = (agent.sums[metric] ??= newCusum());
    if (!accumulate(cusum, evidence, threshold)) return;
    const message = `Steps ${symptom} than they used to, since about ${cusum.age} traces ago.`;
    this.#findings.raise(event, {
      eventType: 'drift_detected',
      severity: 'medium',
      details: { metric, tracesSinceChange: cusum.age, message },
      recommendedAction: 'Find what changed then: the prompt, the model, a tool or the context.',
    });
  }
}
