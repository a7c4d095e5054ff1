import {
  type Classification,
  type ClassifierInput,
  errorMessage,
  type PromptInjectionClassifier,
  settleWithin,
} from '@ojas/core';
import * as z from 'zod';

const DEFAULT_TIMEOUT_MS = 10_000;
const CONCURRENT_CALLS = 8;

export const scoreSchema = z.lazy(() =>
  z.object({
    score: z.number().min(0).max(1),
    span: z
      .object({ start: z.int().min(0), end: z.int() })
      .optional()
      .catch(undefined),
  }),
);
const classificationSchema = z.lazy(() => z.union([z.object({ incomplete: z.string() }), scoreSchema]));

function failure({ reason }: { reason: unknown }): Classification {
  return { incomplete: errorMessage(reason) };
}

function validated(answer: unknown): Classification {
  return classificationSchema.safeParse(answer).data ?? { incomplete: 'It gave no score from 0 to 1.' };
}

async function askTogether(
  classifier: PromptInjectionClassifier,
  inputs: readonly ClassifierInput[],
  timeoutMs: number,
): Promise<Classification[]> {
  const outcome = await settleWithin(timeoutMs, async (signal) => {
    const answers = await classifier.classifyAll?.(inputs, signal);
    // With one answer missing, there is no telling which text the others belong to.
    if (!Array.isArray(answers) || answers.length !== inputs.length)
      throw new Error('It did not give one answer per text.');
    return Array.from(answers, validated);
  });
  return outcome.status === 'fulfilled' ? outcome.value : inputs.map(() => failure(outcome));
}

async function askEach(
  classifier: PromptInjectionClassifier,
  inputs: readonly ClassifierInput[],
  timeoutMs: number,
): Promise<Classification[]> {
  const answers = inputs.map(
    (): Classification => ({ incomplete: 'It kept failing, and was not asked again.' }),
  );
  const queue = inputs.entries();
  // A worker retires at its first failure, so a dead service costs one deadline and a few calls, not one per text.
  const work = async (): Promise<void> => {
    for (const [index, input] of queue) {
      const outcome = await settleWithin(timeoutMs, async (signal) =>
        validated(await classifier.classify(input, signal)),
      );
      answers[index] = outcome.status === 'fulfilled' ? outcome.value : failure(outcome);
      if (outcome.status !== 'fulfilled') return;
    }
  };
  await Promise.all(Array.from({ length: Math.min(CONCURRENT_CALLS, inputs.length) }, work));
  return answers;
}

/** One valid answer per input, whatever the plug-in does. It never rejects. */
export function askClassifier(
  classifier: PromptInjectionClassifier,
  inputs: readonly ClassifierInput[],
): Promise<Classification[]> {
  const ask = classifier.classifyAll ? askTogether : askEach;
  return ask(classifier, inputs, classifier.timeoutMs ?? DEFAULT_TIMEOUT_MS);
}
