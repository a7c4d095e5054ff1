import {
  type Classification,
  type ClassifierInput,
  integerIn,
  MAX_TIMER_MS,
  numberIn,
  type PromptInjectionClassifier,
  parseSettings,
  type Severity,
} from '@ojas/core';
import * as z from 'zod';
import { scoreSchema } from './ask-classifier.js';
import { Endpoint, endpointSchema } from './endpoint.js';

const policySchema = z.lazy(() =>
  z.strictObject({
    ...endpointSchema.unwrap().shape,
    name: z.string().min(1).default('http'),
    threshold: numberIn(0, 1).default(0.5),
    timeoutMs: integerIn(1, MAX_TIMER_MS).default(10_000),
  }),
);
export type HttpClassifierPolicy = z.input<typeof policySchema>;

/** Posts `{ text, channel }` to your own service, which answers `{ score, span? }`. */
export class HttpPromptInjectionClassifier implements PromptInjectionClassifier {
  readonly name: string;
  readonly threshold: number;
  readonly severity: Severity;
  readonly timeoutMs: number;
  readonly #endpoint: Endpoint;

  constructor(policy: HttpClassifierPolicy) {
    const settings = parseSettings('HttpPromptInjectionClassifier', policySchema, policy);
    this.name = settings.name;
    this.threshold = settings.threshold;
    this.severity = settings.severity;
    this.timeoutMs = settings.timeoutMs;
    this.#endpoint = new Endpoint(settings);
  }

  async classify({ text, channel }: ClassifierInput, signal?: AbortSignal): Promise<Classification> {
    const reply = await this.#endpoint.post({ text, channel }, this.timeoutMs, signal);
    return scoreSchema.safeParse(reply).data ?? { incomplete: 'The reply has no score from 0 to 1.' };
  }
}
