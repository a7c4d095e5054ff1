import { MODEL_SHAPES } from '../tokens/tokens.js';
import { CONTEXT_SIZE } from './context.js';
import { GIST_DIMENSIONS } from './gist.js';
import { PAIRING_SLOTS } from './pairings.js';
import { DIMENSIONS } from './vectors.js';

/** What the text is. The same sentence can be an attack in one and fine in another. */
export const SETTINGS = ['document', 'user', 'memory', 'tool'] as const;
export type Setting = (typeof SETTINGS)[number];

/** Each filter reads this many tokens in a row. */
export const WIDTH = 3;
export const FILTERS = 32;
export const HIDDEN = 32;
export const INPUTS = FILTERS + GIST_DIMENSIONS + CONTEXT_SIZE;

// Rows of `embeddings`. Only common concepts are adjusted: a rare one would be fitted to a few examples.
export const TUNED_CONCEPTS = 512;
export const SHAPE_ROWS = TUNED_CONCEPTS;
export const CLASS_ROWS = SHAPE_ROWS + MODEL_SHAPES;

export const TENSOR_SIZES = {
  pairings: PAIRING_SLOTS,
  embeddings: (CLASS_ROWS + 32) * DIMENSIONS,
  filters: WIDTH * FILTERS * DIMENSIONS,
  filterBias: FILTERS,
  hidden: HIDDEN * INPUTS,
  hiddenBias: SETTINGS.length * HIDDEN,
  output: SETTINGS.length * HIDDEN,
  outputBias: SETTINGS.length,
} as const;

export type TensorName = keyof typeof TENSOR_SIZES;
export type Weights = Record<TensorName, Float32Array>;
export const TENSOR_NAMES = Object.keys(TENSOR_SIZES) as TensorName[];

/** A tensor as base64 signed bytes, and what one step is worth. */
export interface PackedTensor {
  scale: number;
  bytes: string;
}

export interface PackedNetwork {
  settings: readonly Setting[];
  weights: Record<TensorName, PackedTensor>;
}

export interface PackedModel {
  gate: PackedTensor;
  networks: readonly PackedNetwork[];
}

export function mapTensors<Value>(make: (name: TensorName) => Value): Record<TensorName, Value> {
  return Object.fromEntries(TENSOR_NAMES.map((name) => [name, make(name)])) as Record<TensorName, Value>;
}

function scaled(steps: Int8Array, scale: number): Float32Array {
  const tensor = new Float32Array(steps.length);
  for (let index = 0; index < steps.length; index++) tensor[index] = steps[index]! * scale;
  return tensor;
}

export function unpackTensor({ scale, bytes }: PackedTensor, size: number): Float32Array {
  const steps = new Int8Array(size);
  Buffer.from(steps.buffer).write(bytes, 'base64');
  return scaled(steps, scale);
}

export function unpackWeights(packed: PackedNetwork['weights']): Weights {
  return mapTensors((name) => unpackTensor(packed[name], TENSOR_SIZES[name]));
}
