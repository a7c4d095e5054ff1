import type { KnownHealthEvent } from '@ojas/core';
import type { Findings } from '../alerts/findings.js';
import { KeyedReducer } from '../state/keyed-reducer.js';
import { countBits, pushBit } from '../state/windows.js';

type Condition = 'sound' | 'flaky' | 'degraded';

interface ToolRecord {
  calls: number;
  failures: number;
  condition: Condition;
}

const DEGRADED_WINDOW = 10;
const FLAKY_WINDOW = 20;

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
  readonly #findings: Findings;

  constructor(capacity: number, findings: Findings) {
    super(capacity);
    this.#findings = findings;
  }

  /** The share of tools that are flaky or degraded. */
  get unreliableShare(): number {
    return this.activeAlerts().length / Math.max(1, this.states.size);
  }

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'trace_recorded' || event.details.kind !== 'tool') return;
    const { action: tool, success } = event.details;
    const record = this.states.touch(tool, () => ({ calls: 0, failures: 0, condition: 'sound' }));
    record.calls = Math.min(FLAKY_WINDOW, record.calls + 1);
    record.failures = pushBit(record.failures, !success);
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
