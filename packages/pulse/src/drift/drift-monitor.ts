import type { DriftMetric, KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import type { TraceEvent } from '../state/trace-event.js';
import { accumulate, type Cusum, newCusum } from './cusum.js';
import {
  type Baseline,
  FAILURE_THRESHOLD,
  failureEvidence,
  LEVEL_THRESHOLD,
  type Lately,
  levelEvidence,
  newBaseline,
} from './evidence-of-drift.js';

const MAX_ACTIONS_PER_AGENT = 32;
/** Past this share of the threshold a baseline learns slowly, or it would follow the drift and hide it. */
const SUSPICIOUS = 0.3;
const SUSPICIOUS_PACE = 0.25;

const METRICS = {
  failures: { evidenceOf: failureEvidence, threshold: FAILURE_THRESHOLD, symptom: 'fail more often' },
  duration: { evidenceOf: levelEvidence, threshold: LEVEL_THRESHOLD, symptom: 'take longer' },
  tokens: { evidenceOf: levelEvidence, threshold: LEVEL_THRESHOLD, symptom: 'use more tokens' },
} satisfies Record<DriftMetric, unknown>;
const METRIC_NAMES = Object.keys(METRICS) as DriftMetric[];

/** Each action has its own levels, so that moving from a quick tool to a slow one is not drift. */
interface ActionLevels {
  action: string;
  lastSeq: number;
  duration: Baseline;
  tokens: Baseline;
}

interface AgentDrift {
  /** A metric gets its sum once a baseline is ready. */
  sums: Partial<Record<DriftMetric, Cusum>>;
  lately: Record<DriftMetric, Lately>;
  failureRate: Baseline;
  levels: ActionLevels[];
}

function newAgent(): AgentDrift {
  const calm = (): Lately => ({ score: 0, inARow: 0 });
  const lately = { failures: calm(), duration: calm(), tokens: calm() };
  return { sums: {}, lately, failureRate: newBaseline(), levels: [] };
}

function addLevels({ levels }: AgentDrift, action: string): ActionLevels {
  if (levels.length >= MAX_ACTIONS_PER_AGENT) levels.sort((a, b) => b.lastSeq - a.lastSeq).pop();
  const added = { action, lastSeq: 0, duration: newBaseline(), tokens: newBaseline() };
  levels.push(added);
  return added;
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
    const agent = this.states.touch(event.agentId, newAgent);
    // The model's turns between calls would halve every failure rate and break up every burst.
    if (kind === 'tool' || !success)
      this.#weigh(event, agent, 'failures', agent.failureRate, Number(!success));
    const tokens = signals?.tokens;
    if (durationMs === undefined && tokens === undefined) return;
    const levels = agent.levels.find((each) => each.action === action) ?? addLevels(agent, action);
    levels.lastSeq = event.seq;
    if (durationMs !== undefined) this.#weigh(event, agent, 'duration', levels.duration, durationMs);
    if (tokens !== undefined) this.#weigh(event, agent, 'tokens', levels.tokens, tokens);
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([agentId, { sums }]) =>
      METRIC_NAMES.filter((metric) => sums[metric]?.alarmed).map(
        (metric) =>
          `The steps of "${agentId}" ${METRICS[metric].symptom} than they used to. Find what changed.`,
      ),
    );
  }

  #weigh(event: TraceEvent, agent: AgentDrift, metric: DriftMetric, baseline: Baseline, value: number): void {
    const { evidenceOf, threshold, symptom } = METRICS[metric];
    const pace = (agent.sums[metric]?.sum ?? 0) > SUSPICIOUS * threshold ? SUSPICIOUS_PACE : 1;
    const evidence = evidenceOf(baseline, agent.lately[metric], value, pace);
    if (evidence === undefined) return;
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
