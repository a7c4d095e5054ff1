import { canonicalJson, type Embedder, parseSettings, sha256 } from '@ojas/core';
import * as z from 'zod';
import { OnnxModel } from '../engine/onnx-model.js';
import type { WindowResult } from '../engine/protocol.js';
import { modelError } from '../files/model-source.js';
import { pinnedSource } from '../files/pinned-source.js';
import { DEFAULT_MODELS } from '../hub/default-models.js';
import { sourceOf } from '../hub/models-folder.js';
import { ModelPlugIn } from './model-plug-in.js';
import { hostingShape, modelNameSchema } from './model-policy.js';

/** Sentence models are trained on short texts, and a mean over many windows says little about any. */
const READING = { windowTokens: 256, maxWindows: 4, overlapTokens: 32 };

const policySchema = z.strictObject({
  model: modelNameSchema.default(DEFAULT_MODELS.embedder.id),
  ...hostingShape,
  /** As the model's card says: the mean of the tokens, or the first alone. */
  pooling: z.enum(['mean', 'first']).default('mean'),
  /** E5 models want "query: " and "passage: ". */
  queryPrefix: z.string().default(''),
  passagePrefix: z.string().default(''),
});
export type OnnxEmbedderPolicy = z.input<typeof policySchema>;

/** A sentence-embedding model. Its vectors have length 1. */
export class OnnxEmbedder extends ModelPlugIn implements Embedder {
  readonly model: string;
  readonly #settings: z.output<typeof policySchema>;

  constructor(policy?: OnnxEmbedderPolicy) {
    const settings = parseSettings('OnnxEmbedder', policySchema, policy);
    const { model, dir, threads, pooling, passagePrefix } = settings;
    // Stored vectors go by this version, so it must change whenever the weights do.
    const source = pinnedSource(sourceOf(model, dir));
    super(new OnnxModel(source, threads));
    const version = sha256(canonicalJson([source.checksums ?? source.dir, pooling, passagePrefix, READING]));
    this.model = `${model}@${version.slice(0, 12)}`;
    this.#settings = settings;
  }

  async embed(
    texts: readonly string[],
    role: 'query' | 'passage',
    signal?: AbortSignal,
  ): Promise<Float32Array[]> {
    const { pooling, [`${role}Prefix` as const]: prefix } = this.#settings;
    const inputs = texts.map((text) => prefix + text);
    const results = await this.onnx.run(inputs, { ...READING, pooling }, signal);
    return results.map((windows) => {
      const total = windows
        .map((window) => this.#vectorOf(window))
        .reduce((a, b) => a.map((value, at) => value + b[at]!));
      const length = Math.hypot(...total) || 1;
      return total.map((value) => value / length);
    });
  }

  #vectorOf({ outputs }: WindowResult): Float32Array {
    const vector = outputs.sentence_embedding ?? Object.values(outputs)[0];
    if (vector && !outputs.logits) return vector.data;
    throw modelError(
      'MODEL_MISMATCHED',
      this.onnx.source,
      'config.json',
      'is not that of an embedding model',
    );
  }
}
