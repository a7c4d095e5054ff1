import {
  BoundedMap,
  integerIn,
  type KnownHealthEvent,
  type ModelRoutedDetails,
  type ModuleContext,
  type ModuleOptions,
  moduleContext,
  parseInput,
  parseSettings,
  type Reducer,
  type RoutingOutcomeRecordedDetails,
  wilsonInterval,
} from '@ojas/core';
import * as z from 'zod';

const policySchema = z.strictObject({
  /** How many of the newest outcomes count, so that a model which gets worse loses its place. */
  window: integerIn(1, 10_000).default(200),
  /** How many pairs of task class and model are kept. A forgotten pair counts as having no data. */
  maxEntries: integerIn(1, 1_000_000).default(1000),
});
export type ConfidenceRoutingTablePolicy = z.input<typeof policySchema>;

const nameError = 'must be 1 to 200 characters';
export const nameSchema = z.string().min(1, { error: nameError }).max(200, { error: nameError });
const outcomeSchema = z.strictObject({ taskClass: nameSchema, model: nameSchema, success: z.boolean() });

export type RoutingEvidence = Pick<ModelRoutedDetails, 'successes' | 'trials' | 'lowerBound'>;

const keyOf = (taskClass: string, model: string): string => JSON.stringify([taskClass, model]);

class Outcomes implements Reducer<[string, boolean[]][]> {
  readonly name = 'agni.routing';
  readonly #settings: z.output<typeof policySchema>;
  #recent: BoundedMap<string, boolean[]>;

  constructor(settings: z.output<typeof policySchema>) {
    this.#settings = settings;
    this.#recent = new BoundedMap(settings.maxEntries);
  }

  of(taskClass: string, model: string): readonly boolean[] {
    return this.#recent.get(keyOf(taskClass, model)) ?? [];
  }

  apply({ eventType, details }: KnownHealthEvent): void {
    if (eventType !== 'routing_outcome_recorded') return;
    const recent = this.#recent.touch(keyOf(details.taskClass, details.model), () => []);
    recent.push(details.success);
    recent.splice(0, recent.length - this.#settings.window);
  }

  snapshot(): [string, boolean[]][] {
    return [...this.#recent];
  }

  restore(entries: [string, boolean[]][]): void {
    this.#recent = new BoundedMap(this.#settings.maxEntries, entries);
  }
}

/** Each model's recent record on each class of task. */
export class ConfidenceRoutingTable {
  readonly #context: ModuleContext;
  readonly #outcomes: Outcomes;

  constructor(policy?: ConfidenceRoutingTablePolicy, options: ModuleOptions = {}) {
    this.#outcomes = new Outcomes(parseSettings('ConfidenceRoutingTable', policySchema, policy));
    this.#context = moduleContext(options);
    this.#context.log.addReducer(this.#outcomes);
  }

  record(outcome: RoutingOutcomeRecordedDetails): void {
    const { log, agentId } = this.#context;
    const details = parseInput('Routing outcome', outcomeSchema, outcome);
    log.append({ eventType: 'routing_outcome_recorded', detectedBy: 'agni', agentId, details });
  }

  getEvidence(taskClass: string, model: string): RoutingEvidence {
    const recent = this.#outcomes.of(taskClass, model);
    const successes = recent.filter(Boolean).length;
    return { successes, trials: recent.length, lowerBound: wilsonInterval(successes, recent.length).low };
  }
}
