import type { ContextItem, EventLog, Failure, HealthEvent, RepairProtocol } from '@ojas/core';
import type { OutcomePrediction } from '@ojas/pulse';
import type { Modules } from '../modules.js';

const MAX_EVENTS = 50;

export type ModuleName = keyof Modules;
type Assessments = { [Name in ModuleName]: ReturnType<Modules[Name]['assess']> };

export interface HealthReport {
  /** `value` is the calibrated chance, 0 to 1, that the latest run succeeds, or `null` with too little data. */
  overall: OutcomePrediction;
  /** 0 to 100, or `null` with too little data. */
  moduleScores: Record<ModuleName, number | null>;
  dimensions: { [Name in ModuleName]: Assessments[Name]['dimensions'] };
  /** Those of the weakest module first. */
  recommendations: string[];
  /** The newest events that are more than routine, oldest first. */
  events: HealthEvent[];
  /** What could be done about recent failures. Pass one to `chikitsa.repair` to apply it. */
  previewRepairProtocols: RepairProtocol[];
}

export function healthReport(
  modules: Modules,
  log: EventLog,
  failures: readonly Failure[],
  activeContext?: readonly ContextItem[],
): HealthReport {
  const assessments = Object.entries({
    raksha: modules.raksha.assess(),
    aahar: modules.aahar.assess(activeContext),
    nidra: modules.nidra.assess(),
    agni: modules.agni.assess(),
    pulse: modules.pulse.assess(),
    chikitsa: modules.chikitsa.assess(),
    vyayam: modules.vyayam.assess(),
  } satisfies Assessments);
  const byModule = <Table>(field: 'score' | 'dimensions'): Table =>
    Object.fromEntries(assessments.map(([name, health]) => [name, health[field]])) as Table;

  return {
    overall: modules.pulse.predictOutcome(),
    moduleScores: byModule('score'),
    dimensions: byModule('dimensions'),
    recommendations: assessments
      .toSorted(([, a], [, b]) => (a.score ?? 100) - (b.score ?? 100))
      .flatMap(([, health]) => health.recommendations),
    events: log.getEvents({ minSeverity: 'low', limit: MAX_EVENTS }),
    previewRepairProtocols: modules.chikitsa.previewDiagnose(failures),
  };
}
