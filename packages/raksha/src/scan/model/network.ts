import { lowestBit } from '../rules/word-classes.js';
import { LONGEST_SENTENCE } from '../tokens/sentences.js';
import { MODEL_SHAPES, type TokenRun } from '../tokens/tokens.js';
import { Concept } from '../tokens/vocabulary.js';
import { larger, multiply } from './arithmetic.js';
import { GIST_DIMENSIONS, Gist } from './gist.js';
import { Pairings } from './pairings.js';
import { CONCEPTS, conceptVectors, DIMENSIONS, VECTOR_SCALE } from './vectors.js';
import {
  CLASS_ROWS,
  FILTERS,
  HIDDEN,
  INPUTS,
  SHAPE_ROWS,
  TUNED_CONCEPTS,
  type Weights,
  WIDTH,
} from './weights.js';

// A token is the sum of its features: its concept, its shapes and its word classes.
export const SHAPE_FEATURES = CONCEPTS;
export const CLASS_FEATURES = SHAPE_FEATURES + MODEL_SHAPES;
export const FEATURES = CLASS_FEATURES + 32;
const SPREAD = WIDTH * FILTERS;

/** The row of `embeddings` that adjusts a feature, or -1. */
export function tunedRow(feature: number): number {
  if (feature >= CLASS_FEATURES) return CLASS_ROWS + feature - CLASS_FEATURES;
  if (feature >= SHAPE_FEATURES) return SHAPE_ROWS + feature - SHAPE_FEATURES;
  return feature < TUNED_CONCEPTS ? feature : -1;
}

/**
 * A convolution over a sentence's tokens, the strongest response of each filter, then one hidden layer that
 * also sees the context; a linear model over pairings is added to it. The convolution is linear, so a feature's effect on every filter is worked out
 * once, when it is first met, and reading a token is then a few additions.
 */
export class Network {
  readonly weights: Weights;
  readonly pairings = new Pairings();
  /** The pooled filters, the sentence's summed vectors, then the context, which the caller writes. */
  readonly inputs = new Float32Array(INPUTS);
  readonly context = this.inputs.subarray(FILTERS + GIST_DIMENSIONS);
  readonly hidden = new Float32Array(HIDDEN);
  /** Each filter's response at each place. Token `n` of the sentence reaches places `n + 1` to `n + WIDTH`. */
  readonly responses = new Float32Array((LONGEST_SENTENCE + WIDTH + 2) * FILTERS);
  /** 0 for a feature whose effect has to be worked out. Training clears these as the weights move. */
  readonly isReady = new Uint8Array(FEATURES);
  readonly #effects = new Float32Array(FEATURES * SPREAD);
  readonly #gist = new Gist();
  readonly #vector = new Float32Array(DIMENSIONS);

  constructor(weights: Weights) {
    this.weights = weights;
  }

  /** Adds a feature's vector to `into`. */
  embed(feature: number, into: Float32Array): void {
    const vectors = conceptVectors();
    const { embeddings } = this.weights;
    const row = tunedRow(feature);
    for (let index = 0; index < DIMENSIONS; index++) {
      if (feature < CONCEPTS) into[index]! += vectors[feature * DIMENSIONS + index]! * VECTOR_SCALE;
      if (row >= 0) into[index]! += embeddings[row * DIMENSIONS + index]!;
    }
  }

  #prepare(feature: number): void {
    this.embed(feature, this.#vector.fill(0));
    multiply(this.weights.filters, this.#vector, this.#effects, feature * SPREAD, SPREAD);
    this.isReady[feature] = 1;
  }

  #add(feature: number, place: number): void {
    if (!this.isReady[feature]) this.#prepare(feature);
    const { responses } = this;
    const effects = this.#effects;
    const end = place * FILTERS + SPREAD;
    // Unrolled, and "| 0" spares V8 an overflow check on each index.
    for (
      let to = place * FILTERS, from = feature * SPREAD;
      to < end;
      to = (to + 8) | 0, from = (from + 8) | 0
    ) {
      responses[to]! += effects[from]!;
      responses[(to + 1) | 0]! += effects[(from + 1) | 0]!;
      responses[(to + 2) | 0]! += effects[(from + 2) | 0]!;
      responses[(to + 3) | 0]! += effects[(from + 3) | 0]!;
      responses[(to + 4) | 0]! += effects[(from + 4) | 0]!;
      responses[(to + 5) | 0]! += effects[(from + 5) | 0]!;
      responses[(to + 6) | 0]! += effects[(from + 6) | 0]!;
      responses[(to + 7) | 0]! += effects[(from + 7) | 0]!;
    }
  }

  #addEach(bits: number, firstFeature: number, place: number): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) this.#add(firstFeature + lowestBit(rest), place);
  }

  /** Reads a sentence into `pairings` and `inputs`, all but the context. */
  read(tokens: TokenRun, first: number, last: number): void {
    this.pairings.read(tokens, first, last);
    this.#pool(tokens, first, last);
    const { inputs } = this;
    const scale = VECTOR_SCALE / Math.sqrt(last - first);
    const gist = this.#gist.clear();
    for (let at = first; at < last; at++) gist.add(tokens.concept[at]!);
    for (let index = 0; index < GIST_DIMENSIONS; index++) inputs[FILTERS + index] = gist.at(index) * scale;
  }

  #pool({ concept, shape, classes }: TokenRun, first: number, last: number): void {
    const { responses, inputs } = this;
    const { filterBias } = this.weights;
    const length = last - first;
    const end = (length + WIDTH) * FILTERS;
    responses.fill(0, 0, end + FILTERS);
    this.#add(Concept.edge, 0);
    for (let at = first, place = 1; at < last; at++, place++) {
      this.#add(concept[at]!, place);
      this.#addEach(shape[at]! & ((1 << MODEL_SHAPES) - 1), SHAPE_FEATURES, place);
      this.#addEach(classes[at]!, CLASS_FEATURES, place);
    }
    for (let filter = 0; filter < FILTERS; filter += 2) {
      let a = responses[FILTERS + filter]!;
      let b = responses[FILTERS + filter + 1]!;
      for (let at = 2 * FILTERS + filter; at < end; at += FILTERS) {
        a = larger(a, responses[at]!);
        b = larger(b, responses[at + 1]!);
      }
      inputs[filter] = larger(a + filterBias[filter]!, 0);
      inputs[filter + 1] = larger(b + filterBias[filter + 1]!, 0);
    }
  }

  /** The log-odds that the sentence last read is an attack, in the setting with this index. */
  decide(setting: number): number {
    const { hiddenBias, output, outputBias, pairings } = this.weights;
    const { hidden } = this;
    multiply(this.weights.hidden, this.inputs, hidden, 0, HIDDEN);
    let logit = outputBias[setting]! + this.pairings.score(pairings);
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = hidden[unit]! + hiddenBias[setting * HIDDEN + unit]!;
      hidden[unit] = larger(sum, 0);
      logit += hidden[unit]! * output[setting * HIDDEN + unit]!;
    }
    return logit;
  }
}
