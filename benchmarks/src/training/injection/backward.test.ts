import { seededRandom } from '@ojas/core';
import { mapTensors, Network, TENSOR_SIZES } from '@ojas/raksha/training';
import { expect, it } from 'vitest';
import { backward } from './backward.js';

const tokens = {
  concept: Uint16Array.of(50, 2000, 21, 300, 1),
  shape: Uint16Array.of(1, 0, 0, 64, 0),
  classes: Int32Array.of(1, 0, 0, 1 << 31, 0),
};

it.each(['embeddings', 'filters', 'filterBias', 'hidden', 'hiddenBias', 'output'] as const)(
  'agrees with a finite difference along the gradient of %s',
  (name) => {
    const random = seededRandom(1);
    const weights = mapTensors((tensor) =>
      Float32Array.from({ length: TENSOR_SIZES[tensor] }, () => random() - 0.5),
    );
    const network = new Network(weights);
    const logit = (): number => {
      network.isReady.fill(0);
      network.read(tokens, 0, 5);
      return network.decide(1);
    };
    const before = logit();
    const gradients = mapTensors((tensor) => new Float32Array(TENSOR_SIZES[tensor]));
    backward(network, tokens, 5, 1, 1, gradients);

    const rise = 0.002;
    const squared = gradients[name].reduce((sum, slope) => sum + slope * slope, 0);
    for (const [at, slope] of gradients[name].entries()) weights[name][at]! += (rise * slope) / squared;
    expect((logit() - before) / rise).toBeCloseTo(1, 1);
  },
);
