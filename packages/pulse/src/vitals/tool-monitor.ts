import type { KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import type { LoopTracker } from '../loops/loop-tracker.js';
import { isServiceFault } from '../signals/cues.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import type { TraceEvent } from '../state/trace-event.js';
import { countBits, pushBit, pushBounded } from '../state/windows.js';

type Condition = 'sound' | 'flaky' | 'degraded';

interface ToolRecord {
  calls: number;
  failures: number;
  condition: Condition;
  /** Prints of its latest errors. */
  errors: number[];
  lastFailureSeq: number;
}

const DEGRADED_WINDOW = 10;
const FLAKY_WINDOW = 20;
const REMEMBERED_ERRORS = 4;

/**
 * A new error straight after other work, as when a build follows an edit, is the tool doing its job. It is at
 * fault when its errors come back, come in a row, or tell of a failing service.
 */
function isToolsFault(record: ToolRecord, { details }: TraceEvent, progressSeq: number): boolean {
  const error = details.signals?.result ?? 0;
  if (record.errors.includes(error)) return true;
  pushBounded(record.errors, error, REMEMBERED_ERRORS);
  return record.lastFailureSeq >= progressSeq || isServiceFault(details.output);
}

/** Each condition is harder to enter than to keep, so that a tool on the edge raises one alert. */
function conditionOf({ calls, failures, condition }: ToolRecord): Condition {
  const recent = Math.min(calls, DEGRADED_WINDOW);
  const failed = countBits(failures, recent);
  if (condition === 'degraded' ? failed > 2 : failed >= 5 && failed >= 0.7 * recent) return 'degraded';
  // A change of outcome between neighbouring calls. An outage has two, however long it lasts.
  const flips = countBits(failures ^ (failures >> 1), Math.min(calls, FLAKY_WINDOW) - 1);
  return flips >= (condition === 'flaky' ? 3 : 7) ? 'flaky' : 'sound';
}

/** Tells a tool that mostly fails from one that fails on and off, over all the agents that call it. */
export class ToolMonitor extends KeyedReducer<ToolRecord> {
  readonly #loops: LoopTracker;
  readonly #findings: Findings;

  constructor(capacity: number, loops: LoopTracker, findings: Findings) {
    super(capacity);
    this.#loops = loops;
    this.#findings = findings;
  }

  /** The recent failure rate of the worst tool that is flaky or degraded, or `null` if none is. */
  get worstFailureRate(): number | null {
    const rates = [...this.states.values()]
      .filter(({ condition }) => condition !== 'sound')
      .map(({ failures, calls }) => countBits(failures, calls) / calls);
    return rates.length === 0 ? null : rates.reduce((worst, rate) => Math.max(worst, rate));
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded' || event.details.kind !== 'tool') return;
    const { action: tool, success } = event.details;
    // A record begins at a failure, so tools that work cost nothing to follow.
    if (success && !this.states.has(tool)) return;
    const record = this.states.touch(tool, () => ({
      calls: 0,
      failures: 0,
      condition: 'sound',
      errors: [],
      lastFailureSeq: event.seq,
    }));
    const atFault = !success && isToolsFault(record, event, this.#loops.lastProgressSeq(event));
    if (!success) record.lastFailureSeq = event.seq;
    if (!success && !atFault) return;
    record.calls = Math.min(FLAKY_WINDOW, record.calls + 1);
    record.failures = pushBit(record.failures, atFault);
    const before = record.condition;
    record.condition = conditionOf(record);
    if (record.condition === before || record.condition === 'sound') return;

    const degraded = record.condition === 'degraded';
    const calls = Math.min(record.calls, degraded ? DEGRADED_WINDOW : FLAKY_WINDOW);
    const failures = countBits(record.failures, calls);
    const message = `"${tool}" is ${record.condition}: ${failures} of its last ${calls} calls failed.`;
    this.#findings.raise(event, {
      eventType: degraded ? 'tool_degraded' : 'tool_flaky',
      severity: degraded ? 'medium' : 'low',
      details: { tool, failures, calls, message },
      recommendedAction: degraded ? 'Route around it until it recovers.' : 'Retry it with back-off.',
    });
  }

  activeAlerts(): string[] {
    return [...this.states].flatMap(([tool, { condition }]) =>
      condition === 'sound' ? [] : [`The tool "${tool}" is ${condition}. Look into its errors.`],
    );
  }
}
