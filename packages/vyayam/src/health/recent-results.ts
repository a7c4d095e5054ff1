import type { KnownHealthEvent, Reducer, StressScenarioCompletedDetails } from '@ojas/core';
import { STRESS_TYPES } from '../scenarios/scenario.js';

/** Few enough that an agent that has been fixed soon reads as fixed. */
const KEPT_PER_TYPE = 20;

export type Outcome = Pick<StressScenarioCompletedDetails, 'type' | 'passed' | 'failure' | 'hallucinated'>;

/** The latest outcomes of each stress type, oldest first. */
export class RecentResults implements Reducer<Outcome[]> {
  readonly name = 'vyayam';
  #outcomes: Outcome[] = [];

  apply(event: KnownHealthEvent): void {
    if (event.eventType !== 'stress_scenario_completed') return;
    const { type, passed, failure, hallucinated } = event.details;
    if (!STRESS_TYPES.includes(type)) return;
    this.#outcomes.push({ type, passed, failure, hallucinated });
    const ofType = this.#outcomes.filter((outcome) => outcome.type === type);
    if (ofType.length > KEPT_PER_TYPE) this.#outcomes = this.#outcomes.filter((kept) => kept !== ofType[0]);
  }

  snapshot(): Outcome[] {
    return this.#outcomes;
  }

  restore(snapshot: Outcome[]): void {
    this.#outcomes = snapshot;
  }
}
