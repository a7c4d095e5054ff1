import {
  CLASS_FEATURES,
  Concept,
  DIMENSIONS,
  FILTERS,
  HIDDEN,
  INPUTS,
  LONGEST_SENTENCE,
  lowestBit,
  MODEL_SHAPES,
  type Network,
  SHAPE_FEATURES,
  type TokenRun,
  tunedRow,
  type Weights,
  WIDTH,
} from '@ojas/raksha/training';

const PLACES = LONGEST_SENTENCE + 2;
const inputSlopes = new Float64Array(FILTERS);
const embedded = Array.from({ length: PLACES }, () => new Float32Array(DIMENSIONS));
const embeddedSlopes = Array.from({ length: PLACES }, () => new Float64Array(DIMENSIONS));

/** Place 0 is the sentence's edge, and token `n` is at place `n + 1`. */
function featuresAt({ concept, shape, classes }: TokenRun, place: number): number[] {
  if (place === 0) return [Concept.edge];
  const features = [concept[place - 1]!];
  for (let bit = 0; bit < MODEL_SHAPES; bit++)
    if (shape[place - 1]! & (1 << bit)) features.push(SHAPE_FEATURES + bit);
  for (let rest = classes[place - 1]!; rest !== 0; rest &= rest - 1) {
    features.push(CLASS_FEATURES + lowestBit(rest));
  }
  return features;
}

function backThroughHead(network: Network, setting: number, slope: number, into: Weights): void {
  const { weights, inputs, hidden } = network;
  inputSlopes.fill(0);
  into.outputBias[setting]! += slope;
  for (let unit = 0; unit < HIDDEN; unit++) {
    if (hidden[unit] === 0) continue;
    into.output[setting * HIDDEN + unit]! += slope * hidden[unit]!;
    const unitSlope = slope * weights.output[setting * HIDDEN + unit]!;
    into.hiddenBias[setting * HIDDEN + unit]! += unitSlope;
    for (let at = 0; at < INPUTS; at++) into.hidden[unit * INPUTS + at]! += unitSlope * inputs[at]!;
    for (let at = 0; at < FILTERS; at++) inputSlopes[at]! += unitSlope * weights.hidden[unit * INPUTS + at]!;
  }
}

function strongestPlace({ responses }: Network, filter: number, length: number): number {
  let best = 1;
  for (let place = 2; place < length + WIDTH; place++) {
    if (responses[place * FILTERS + filter]! > responses[best * FILTERS + filter]!) best = place;
  }
  return best;
}

/**
 * Adds the gradient of the sentence that the network last read, which is the first `length` of `tokens`.
 * Only the place where a filter responded most has any, which makes this cheap.
 */
export function backward(
  network: Network,
  tokens: TokenRun,
  length: number,
  setting: number,
  slope: number,
  into: Weights,
): void {
  backThroughHead(network, setting, slope, into);
  const { filters } = network.weights;
  const filterSlopes = into.filters;
  const features = Array.from({ length: length + 1 }, (_, place) => featuresAt(tokens, place));
  for (const [place, atPlace] of features.entries()) {
    embeddedSlopes[place]!.fill(0);
    embedded[place]!.fill(0);
    for (const feature of atPlace) network.embed(feature, embedded[place]!);
  }

  for (let filter = 0; filter < FILTERS; filter++) {
    if (network.inputs[filter]! < 1e-6) continue;
    const filterSlope = inputSlopes[filter]!;
    into.filterBias[filter]! += filterSlope;
    const best = strongestPlace(network, filter, length);
    for (let tap = Math.max(0, best - length); tap < Math.min(WIDTH, best + 1); tap++) {
      const vector = embedded[best - tap]!;
      const vectorSlopes = embeddedSlopes[best - tap]!;
      for (let index = 0, at = (tap * FILTERS + filter) * DIMENSIONS; index < DIMENSIONS; index++, at++) {
        filterSlopes[at]! += filterSlope * vector[index]!;
        vectorSlopes[index]! += filterSlope * filters[at]!;
      }
    }
  }

  for (const [place, atPlace] of features.entries()) {
    const vectorSlopes = embeddedSlopes[place]!;
    for (const row of atPlace.map(tunedRow)) {
      if (row < 0) continue;
      for (let index = 0; index < DIMENSIONS; index++)
        into.embeddings[row * DIMENSIONS + index]! += vectorSlopes[index]!;
    }
  }
}
