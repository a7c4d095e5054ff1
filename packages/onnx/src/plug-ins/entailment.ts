import { type EntailmentModel, type EntailmentPair, type EntailmentScores, parseSettings } from '@ojas/core';
import * as z from 'zod';
import { modelError } from '../files/model-source.js';
import { DEFAULT_MODELS } from '../hub/default-models.js';
import { labelChances, labelsOf } from './labels.js';
import { ModelPlugIn } from './model-plug-in.js';
import { hostingShape, modelNameSchema, openModel } from './model-policy.js';
import { readerOf, scriptShape } from './scripts.js';

const policySchema = z.strictObject({
  model: modelNameSchema.default(DEFAULT_MODELS.entailment.id),
  ...hostingShape,
  ...scriptShape,
});
export type OnnxEntailmentPolicy = z.input<typeof policySchema>;

/** How much a premise says of a hypothesis, either way. It is 0 for a script that the model cannot read. */
export function bearing({ entailment, contradiction }: EntailmentScores): number {
  return entailment + contradiction;
}

/** A natural language inference model. */
export class OnnxEntailmentModel extends ModelPlugIn implements EntailmentModel {
  readonly #reads: (text: string) => boolean;
  #labels: string[] | undefined;

  constructor(policy?: OnnxEntailmentPolicy) {
    const settings = parseSettings('OnnxEntailmentModel', policySchema, policy);
    super(openModel(settings));
    this.#reads = readerOf(settings);
  }

  /** Of a premise that fills several windows, the part that says most about the hypothesis counts. */
  async judge(pairs: readonly EntailmentPair[], signal?: AbortSignal): Promise<EntailmentScores[]> {
    const labels = (this.#labels ??= await labelsOf(this.onnx, signal));
    const [follows, contradicts] = [labels.indexOf('entailment'), labels.indexOf('contradiction')];
    if (follows < 0) {
      const problem = `has the labels ${labels.join(', ')}, and none is "entailment"`;
      throw modelError('MODEL_MISMATCHED', this.onnx.source, 'config.json', problem);
    }
    const readable = pairs.filter(
      ({ premise, hypothesis }) => this.#reads(premise) && this.#reads(hypothesis),
    );
    const inputs = readable.map(({ premise, hypothesis }) => [premise, hypothesis] as const);
    const results = await this.onnx.run(inputs, {}, signal);
    const windowsOf = new Map(readable.map((pair, at) => [pair, results[at]]));
    return pairs.map((pair) =>
      (windowsOf.get(pair) ?? [])
        .map((window) => labelChances(this.onnx, window))
        .map((chances) => ({ entailment: chances[follows] ?? 0, contradiction: chances[contradicts] ?? 0 }))
        .reduce((a, b) => (bearing(a) >= bearing(b) ? a : b), { entailment: 0, contradiction: 0 }),
    );
  }
}
