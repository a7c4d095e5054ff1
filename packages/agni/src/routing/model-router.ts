import {
  integerIn,
  type ModelRoutedDetails,
  type ModuleContext,
  type ModuleOptions,
  moduleContext,
  numberIn,
  parseInput,
  parseSettings,
} from '@ojas/core';
import * as z from 'zod';
import { ConfidenceRoutingTable, nameSchema, type RoutingEvidence } from './confidence-routing-table.js';

const ALWAYS_CRITICAL = [
  'safety',
  'security',
  'auth',
  'oauth',
  'authentication',
  'authorisation',
  'authorization',
  'payment',
  'medical',
  'legal',
  'destructive',
];

const policySchema = z.strictObject({
  cheapModel: nameSchema.default('cheap'),
  strongModel: nameSchema.default('strong'),
  /** The bar that the lower bound of the cheap model's success rate must clear. */
  minSuccessRate: numberIn(0, 1).default(0.9),
  minTrials: integerIn(1).default(30),
  /** Added to the built-in ones. A task class that holds one as whole words is critical too. */
  safetyCriticalClasses: z.array(nameSchema).default([]),
});
export type ModelRouterPolicy = z.input<typeof policySchema>;

export interface ModelRouterOptions extends ModuleOptions {
  table?: ConfidenceRoutingTable;
}

const requestSchema = z.strictObject({ taskClass: nameSchema, safetyCritical: z.boolean().optional() });
export type RoutingRequest = z.input<typeof requestSchema>;

export interface RoutingDecision extends ModelRoutedDetails {
  message: string;
}

/** Anything but letters and digits, or the joint in "fixAuth", "SQLSecurity" or "oauth2". */
const WORD_BREAK =
  /[^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\p{N})/gu;

/** "RefundPayments" and "refund-payment" both become " refund payment ". */
function asWords(name: string): string {
  const spaced = name.replace(WORD_BREAK, ' ');
  return ` ${spaced.trim().toLowerCase()} `.replaceAll('s ', ' ');
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** Chooses the strong model, unless the cheap one has been shown to be good enough at this class of task. */
export class ModelRouter {
  readonly table: ConfidenceRoutingTable;
  readonly #settings: z.output<typeof policySchema>;
  readonly #context: ModuleContext;
  readonly #criticalWords: string[];

  constructor(policy?: ModelRouterPolicy, options: ModelRouterOptions = {}) {
    this.#settings = parseSettings('ModelRouter', policySchema, policy);
    this.#context = moduleContext(options);
    this.#criticalWords = [...ALWAYS_CRITICAL, ...this.#settings.safetyCriticalClasses].map(asWords);
    this.table = options.table ?? new ConfidenceRoutingTable({}, this.#context);
  }

  route(request: RoutingRequest): RoutingDecision {
    const { taskClass, safetyCritical = false } = parseInput('Routing request', requestSchema, request);
    const { cheapModel, strongModel } = this.#settings;
    const evidence = this.table.getEvidence(taskClass, cheapModel);
    const words = asWords(taskClass);
    const isCritical = safetyCritical || this.#criticalWords.some((critical) => words.includes(critical));
    const { rule, message } = this.#judge(isCritical, evidence);
    const details = { taskClass, model: rule === 'proven' ? cheapModel : strongModel, rule, ...evidence };
    const { log, agentId } = this.#context;
    log.append({ eventType: 'model_routed', detectedBy: 'agni', agentId, details });
    return { ...details, message };
  }

  #judge(
    isCritical: boolean,
    { trials, lowerBound }: RoutingEvidence,
  ): Pick<RoutingDecision, 'rule' | 'message'> {
    const { minTrials, minSuccessRate } = this.#settings;
    if (isCritical) return { rule: 'safety_critical', message: 'The task is safety-critical.' };
    if (trials < minTrials) {
      return {
        rule: 'sparse_data',
        message: `The cheap model has ${trials} of the ${minTrials} outcomes needed.`,
      };
    }
    return {
      rule: lowerBound >= minSuccessRate ? 'proven' : 'below_bar',
      message: `The cheap model's success rate has a lower bound of ${percent(lowerBound)}; the bar is ${percent(minSuccessRate)}.`,
    };
  }
}
