import { fileURLToPath } from 'node:url';
import {
  type Classification,
  type ClassifierInput,
  logit,
  numberIn,
  type PromptInjectionClassifier,
  parseSettings,
  type Severity,
  sigmoid,
} from '@ojas/core';
import * as z from 'zod';
import { OnnxModel } from '../engine/onnx-model.js';
import type { ModelSource } from '../files/model-source.js';
import { ModelPlugIn } from '../plug-ins/model-plug-in.js';
import { classifierShape, hostingShape, tooLong } from '../plug-ins/model-policy.js';
import { evidenceOf, settledWindow } from './evidence.js';
import { passagesToRead, readPassages, settingOf } from './read-passages.js';
import { CHECKSUMS, THRESHOLDS } from './shipped.generated.js';

/** The score at the fitted threshold. The built-in tier blocks from the same score. */
const FITTED_SCORE = 0.8;

export const SHIPPED_MODEL: ModelSource = {
  dir: fileURLToPath(new URL('../../models/injection', import.meta.url)),
  weights: 'model.onnx',
  checksums: CHECKSUMS,
  remedy: 'It ships inside @ojas/onnx: delete that package from node_modules, and run `npm install`.',
};

const policySchema = z.strictObject({
  threads: hostingShape.threads,
  threshold: numberIn(0, 1).default(FITTED_SCORE),
  ...classifierShape,
});
export type CascadePolicy = z.input<typeof policySchema>;

/** Ojas's own classifier. The built-in tier settles the clear cases, and the model reads what could matter. */
export class CascadeClassifier extends ModelPlugIn implements PromptInjectionClassifier {
  readonly name = 'cascade';
  readonly threshold: number;
  readonly severity: Severity;
  readonly timeoutMs: number;
  readonly #maxChars: number;

  constructor(policy: CascadePolicy = {}) {
    const settings = parseSettings('CascadeClassifier', policySchema, policy);
    super(new OnnxModel(SHIPPED_MODEL, settings.threads));
    this.threshold = settings.threshold;
    this.severity = settings.severity;
    this.timeoutMs = settings.timeoutMs;
    this.#maxChars = settings.maxChars;
  }

  async classify(input: ClassifierInput, signal?: AbortSignal): Promise<Classification> {
    const { text, channel, windows } = input;
    const settled = settledWindow(windows);
    if (settled) return { score: settled.score, span: { start: settled.start, end: settled.end } };
    if (text.length > this.#maxChars) return tooLong(text, this.#maxChars);
    const readings = await readPassages(this.onnx, passagesToRead(input), signal);
    if (readings.length === 0) return { score: 0 };
    if (readings.some((reading) => Number.isNaN(reading.logit)))
      return { incomplete: 'The model gave no score.' };

    const evidence = readings.map((reading) => evidenceOf(reading, text.length));
    const most = evidence.reduce((a, b) => Math.max(a, b));
    const { start, end } = readings[evidence.indexOf(most)]!;
    const margin = most - THRESHOLDS[settingOf(channel)];
    return { score: sigmoid(margin + logit(FITTED_SCORE)), span: { start, end } };
  }
}
