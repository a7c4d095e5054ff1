import { type Random, shuffled, sigmoid } from '@ojas/core';
import { activate, type Network, weigh } from '../../../packages/nidra/dist/comparison/network.js';

const UNITS = 12;
const EPOCHS = 24;
const FIRST_RATE = 0.02;
const DECAY = 5e-4;

export interface Example {
  features: number[];
  isPositive: boolean;
  weight: number;
}

function descend(row: number[], inputs: readonly number[], gradient: number, rate: number): void {
  inputs.forEach((input, index) => {
    (row[index] as number) -= rate * (gradient * input + DECAY * (row[index] as number));
  });
  (row[inputs.length] as number) -= rate * gradient;
}

/** Stochastic gradient descent on the log loss. Heavier examples are drawn more often, which keeps steps even. */
export function fitNetwork(examples: readonly Example[], random: Random): Network {
  const row = (inputs: number): number[] => Array.from({ length: inputs + 1 }, () => (random() - 0.5) * 0.4);
  const width = examples[0]?.features.length ?? 0;
  const network = { hidden: Array.from({ length: UNITS }, () => row(width)), output: row(UNITS) };

  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = FIRST_RATE * (1 - epoch / EPOCHS) ** 2;
    const drawn = examples.flatMap((example) =>
      Array<Example>(Math.floor(example.weight + random())).fill(example),
    );
    for (const { features, isPositive } of shuffled(drawn, random)) {
      const active = activate(network, features);
      const error = sigmoid(weigh(network.output, active)) - Number(isPositive);
      network.hidden.forEach((weights, unit) => {
        descend(weights, features, active[unit] === 0 ? 0 : error * (network.output[unit] as number), rate);
      });
      descend(network.output, active, error, rate);
    }
  }
  const round = (weights: number[]): number[] => weights.map((weight) => Number(weight.toFixed(3)));
  return { hidden: network.hidden.map(round), output: round(network.output) };
}
