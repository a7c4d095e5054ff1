import { sigmoid } from '@ojas/core';

/** One hidden layer of rectified units. Each row of weights ends with its bias. */
export interface Network {
  hidden: number[][];
  output: number[];
}

export function weigh(row: readonly number[], inputs: readonly number[]): number {
  let total = row[inputs.length] as number;
  for (let index = 0; index < inputs.length; index++)
    total += (row[index] as number) * (inputs[index] as number);
  return total;
}

export function activate({ hidden }: Network, features: readonly number[]): number[] {
  return hidden.map((row) => Math.max(0, weigh(row, features)));
}

export function predict(network: Network, features: readonly number[]): number {
  return sigmoid(weigh(network.output, activate(network, features)));
}
