import {
  type Classification,
  type ClassifierInput,
  integerIn,
  numberIn,
  type PromptInjectionClassifier,
  parseSettings,
  type Severity,
  sum,
} from '@ojas/core';
import * as z from 'zod';
import type { WindowResult } from '../engine/protocol.js';
import { modelError } from '../files/model-source.js';
import { labelChances, labelsOf } from './labels.js';
import { ModelPlugIn } from './model-plug-in.js';
import { classifierShape, hostingShape, modelNameSchema, openModel, tooLong } from './model-policy.js';

const USUAL_ATTACK_LABEL = /^(?:(?:prompt.?)?injection|jailbreak|malicious|unsafe|attack|label_1)$/;

const policySchema = z.strictObject({
  model: modelNameSchema,
  ...hostingShape,
  name: z.string().min(1).max(100).default('onnx'),
  /** The labels of config.json that mean an attack. By default, the usual names for one. */
  attackLabels: z.array(z.string()).min(1).optional(),
  threshold: numberIn(0, 1).default(0.5),
  ...classifierShape,
  windowTokens: integerIn(16).default(256),
  overlapTokens: integerIn(0).default(64),
});
export type OnnxClassifierPolicy = z.input<typeof policySchema>;

function withSpan(score: number, { starts, ends }: WindowResult): Classification {
  const [start, end] = [starts.find((at) => at >= 0), ends.findLast((at) => at >= 0)];
  return start === undefined || end === undefined ? { score } : { score, span: { start, end } };
}

/** Any Hugging Face style sequence classifier. It reads all of a text in overlapping windows, and the worst counts. */
export class OnnxPromptInjectionClassifier extends ModelPlugIn implements PromptInjectionClassifier {
  readonly name: string;
  readonly threshold: number;
  readonly severity: Severity;
  readonly timeoutMs: number;
  readonly #settings: z.output<typeof policySchema>;
  #attackPlaces: number[] | undefined;

  constructor(policy: OnnxClassifierPolicy) {
    const settings = parseSettings('OnnxPromptInjectionClassifier', policySchema, policy);
    super(openModel(settings));
    this.name = settings.name;
    this.threshold = settings.threshold;
    this.severity = settings.severity;
    this.timeoutMs = settings.timeoutMs;
    this.#settings = settings;
  }

  async classify({ text }: Pick<ClassifierInput, 'text'>, signal?: AbortSignal): Promise<Classification> {
    const { windowTokens, overlapTokens, maxChars } = this.#settings;
    if (text.length > maxChars) return tooLong(text, maxChars);
    const places = (this.#attackPlaces ??= this.#placesIn(await labelsOf(this.onnx, signal)));
    const windows = (await this.onnx.run([text], { windowTokens, overlapTokens }, signal)).flat();
    const scores = windows.map((window) => {
      const chances = labelChances(this.onnx, window);
      return Math.min(1, sum(places.map((place) => chances[place] ?? Number.NaN)));
    });
    const worst = scores.reduce((a, b) => Math.max(a, b));
    if (Number.isNaN(worst)) return { incomplete: 'The model gave no score for its attack label.' };
    return withSpan(worst, windows[scores.indexOf(worst)]!);
  }

  #placesIn(labels: readonly string[]): number[] {
    const named = this.#settings.attackLabels?.map((label) => label.toLowerCase());
    const usual = labels.length === 1 ? labels : labels.filter((label) => USUAL_ATTACK_LABEL.test(label));
    const places = [...new Set(named ?? usual)].map((label) => labels.indexOf(label));
    if (places.length > 0 && !places.includes(-1)) return places;
    const source = { ...this.onnx.source, remedy: 'Set attackLabels to those that mean an attack.' };
    throw modelError('MODEL_MISMATCHED', source, 'config.json', `has the labels ${labels.join(', ')}`);
  }
}
