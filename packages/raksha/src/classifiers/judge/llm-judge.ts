import {
  CHANNELS,
  type Classification,
  type ClassifierInput,
  errorMessage,
  type IdGenerator,
  integerIn,
  MAX_TIMER_MS,
  type PromptInjectionClassifier,
  parseInput,
  parseSettings,
  randomIds,
  type Severity,
} from '@ojas/core';
import * as z from 'zod';
import { loggable } from '../../redaction/loggable.js';
import { Endpoint, endpointSchema } from '../endpoint.js';
import { type Exhibit, inBatches, toExhibits } from './exhibits.js';
import { judgeMessages } from './prompt.js';
import { type JudgeReview, readReply } from './read-reply.js';

const policySchema = z.lazy(() =>
  z.strictObject({
    ...endpointSchema.unwrap().shape,
    model: z.string().min(1),
    name: z.string().min(1).default('llm-judge'),
    reasoningEffort: z.string().min(1).optional(),
    /** Added to each request, as in `{ temperature: 0 }`. */
    extraBody: z.record(z.string(), z.unknown()).default({}),
    /** For a gate's whole review, and for each request in it. */
    timeoutMs: integerIn(1, MAX_TIMER_MS).default(120_000),
    requestTimeoutMs: integerIn(1, MAX_TIMER_MS).default(60_000),
    maxItemsPerRequest: integerIn(1, 64).default(8),
    maxCharsPerRequest: integerIn(2000, 2 ** 20).default(24_000),
    /** Bounds the bill: a longer text is not sent, and is uncertain. */
    maxTextChars: integerIn(1).default(400_000),
  }),
);
export type LlmJudgePolicy = z.input<typeof policySchema>;

const inputsSchema = z.lazy(() =>
  z.array(z.object({ text: z.string(), channel: z.enum([...CHANNELS, 'tool_definition']) })),
);
type JudgeInput = Omit<ClassifierInput, 'windows'>;

function unanswered(error: string): JudgeReview {
  return { verdict: 'uncertain', evidence: [], error };
}

/** One attack in any part decides; a text is clean only if every part is. */
function combine(parts: readonly JudgeReview[]): JudgeReview {
  const worst =
    parts.find(({ verdict }) => verdict === 'attack') ?? parts.find(({ verdict }) => verdict === 'uncertain');
  return worst ?? parts[0] ?? { verdict: 'clean', evidence: [] };
}

function toClassification({ verdict, evidence, error }: JudgeReview): Classification {
  if (verdict === 'uncertain') return { incomplete: error ?? 'The judge was uncertain.' };
  return verdict === 'attack' ? { score: 1, span: evidence[0] } : { score: 0 };
}

/** Asks a model behind any OpenAI-compatible chat endpoint whether texts hold an attack. */
export class LlmJudge implements PromptInjectionClassifier {
  readonly name: string;
  readonly severity: Severity;
  readonly timeoutMs: number;
  readonly #settings: z.output<typeof policySchema>;
  readonly #endpoint: Endpoint;
  readonly #ids: IdGenerator;

  /** `ids` names each request's fence, so outside tests it must be unguessable. */
  constructor(policy: LlmJudgePolicy, options: { ids?: IdGenerator } = {}) {
    this.#settings = parseSettings('LlmJudge', policySchema, policy);
    this.name = this.#settings.name;
    this.severity = this.#settings.severity;
    this.timeoutMs = this.#settings.timeoutMs;
    this.#endpoint = new Endpoint(this.#settings, '/chat/completions');
    this.#ids = options.ids ?? randomIds;
  }

  async classify(input: ClassifierInput, signal?: AbortSignal): Promise<Classification> {
    return (await this.classifyAll([input], signal))[0] as Classification;
  }

  async classifyAll(inputs: readonly ClassifierInput[], signal?: AbortSignal): Promise<Classification[]> {
    return (await this.review(inputs, signal)).map(toClassification);
  }

  /** Exactly one review for each text, in order. A failure is an `uncertain` review, never a rejection. */
  async review(given: readonly JudgeInput[], signal?: AbortSignal): Promise<JudgeReview[]> {
    const inputs = parseInput('Texts to review', inputsSchema, given);
    const { maxTextChars, maxCharsPerRequest, maxItemsPerRequest } = this.#settings;
    const byInput = inputs.map((input, index) =>
      input.text.length > maxTextChars ? undefined : toExhibits(input, index, maxCharsPerRequest),
    );
    const batches = inBatches(
      byInput.flatMap((exhibits) => exhibits ?? []),
      maxItemsPerRequest,
      maxCharsPerRequest,
    );
    const reviews = new Map<Exhibit, JudgeReview>();
    let failure = 'The judge gave no well-formed answer, twice.';
    try {
      for (const batch of batches) {
        await this.#ask(batch, reviews, signal);
        for (const exhibit of batch) if (!reviews.has(exhibit)) await this.#ask([exhibit], reviews, signal);
      }
    } catch (error) {
      // A refused key or a rate limit would refuse the rest too, so the first failed request is the last.
      failure = errorMessage(error);
    }
    return byInput.map((exhibits) =>
      exhibits
        ? combine(exhibits.map((exhibit) => reviews.get(exhibit) ?? unanswered(failure)))
        : unanswered(`The text is over the judge's maxTextChars of ${maxTextChars}.`),
    );
  }

  async #ask(
    exhibits: readonly Exhibit[],
    reviews: Map<Exhibit, JudgeReview>,
    signal?: AbortSignal,
  ): Promise<void> {
    const { model, reasoningEffort, extraBody, requestTimeoutMs } = this.#settings;
    const request = {
      response_format: { type: 'json_object' },
      reasoning_effort: reasoningEffort,
      ...extraBody,
      model,
      messages: judgeMessages(exhibits, this.#ids()),
    };
    const replies = readReply(await this.#endpoint.post(request, requestTimeoutMs, signal), exhibits);
    for (const [index, exhibit] of exhibits.entries()) {
      const review = replies[index];
      if (review)
        reviews.set(exhibit, {
          ...review,
          reason: loggable(review.reason && this.#endpoint.withoutSecrets(review.reason)),
        });
    }
  }
}
