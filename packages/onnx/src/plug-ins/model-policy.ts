import { type Classification, integerIn, MAX_TIMER_MS, SEVERITIES } from '@ojas/core';
import * as z from 'zod';
import { OnnxModel } from '../engine/onnx-model.js';
import { dirSchema, sourceOf } from '../hub/models-folder.js';

export const modelNameSchema = z.string().min(1, { error: 'must be a hub id or a folder' });

/** The settings that every plug-in has, beside its `model`. */
export const hostingShape = {
  /** Where `ojas models pull` put the model, if it is named by a hub id. */
  dir: dirSchema,
  /** Half of the cores by default, but from two to four. */
  threads: integerIn(1, 64).optional(),
};

/** The settings that every injection classifier has, beside its `threshold`. */
export const classifierShape = {
  severity: z.enum(SEVERITIES).default('high'),
  timeoutMs: integerIn(1, MAX_TIMER_MS).default(30_000),
  /** A longer text is not read at all, and its verdict is incomplete. */
  maxChars: integerIn(1).default(2 ** 20),
};

export function tooLong(text: string, maxChars: number): Classification {
  return { incomplete: `The text has ${text.length} characters, and maxChars is ${maxChars}.` };
}

export function openModel({
  model,
  dir,
  threads,
}: {
  model: string;
  dir: string;
  threads?: number;
}): OnnxModel {
  return new OnnxModel(sourceOf(model, dir), threads);
}
