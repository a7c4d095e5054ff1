import { sigmoid, sum } from '@ojas/core';

const STEPS = 400;
const LEARNING_RATE = 0.08;
const MOMENTUM = 0.9;
const SMOOTHING = 0.99;
const L2 = 0.001;
const FIRST_BIAS = -3;

/** An answer: the feature vector of each claim, and one label for them all. */
export interface Bag {
  claims: number[][];
  positive: boolean;
}

export interface BagSource {
  bags: Bag[];
  /** Its share of the loss, whatever its size. */
  weight: number;
}

export interface NoisyOrFit {
  weights: number[];
  /** One for each source, so that no weight is spent on telling the sources' base rates apart. */
  biases: number[];
}

function addGradient(
  gradient: number[],
  parameters: readonly number[],
  biasIndex: number,
  bag: Bag,
  scale: number,
): void {
  const risks = bag.claims.map((features) =>
    sigmoid(
      features.reduce(
        (logit, value, index) => logit + value * (parameters[index] as number),
        parameters[biasIndex] as number,
      ),
    ),
  );
  const sound = risks.reduce((product, risk) => product * (1 - risk), 1);
  // The loss is -log(1 - sound) for a positive and -log(sound) for a negative; d(log sound)/d(logit) = -risk.
  const slope = scale * (bag.positive ? -sound / (1 - sound + Number.EPSILON) : 1);
  for (const [claim, features] of bag.claims.entries()) {
    const step = slope * (risks[claim] as number);
    gradient[biasIndex] = (gradient[biasIndex] as number) + step;
    for (let index = 0; index < features.length; index++) {
      gradient[index] = (gradient[index] as number) + step * (features[index] as number);
    }
  }
}

/** Fits claim weights from answer labels alone, by full-batch Adam, keeping each weight at or above zero. */
export function fitNoisyOr(sources: readonly BagSource[], featureCount: number): NoisyOrFit {
  let parameters = [...Array<number>(featureCount).fill(0), ...sources.map(() => FIRST_BIAS)];
  let velocity = parameters.map(() => 0);
  let variance = parameters.map(() => 0);
  for (let step = 1; step <= STEPS; step++) {
    const gradient = parameters.map((value, index) => (index < featureCount ? L2 * value : 0));
    for (const [source, { bags, weight }] of sources.entries()) {
      // The classes count equally, so a risk of one half means the same on every source.
      const positives = sum(bags.map(({ positive }) => Number(positive)));
      for (const bag of bags) {
        const classSize = bag.positive ? positives : bags.length - positives;
        addGradient(gradient, parameters, featureCount + source, bag, weight / (2 * classSize));
      }
    }
    velocity = velocity.map(
      (value, index) => MOMENTUM * value + (1 - MOMENTUM) * (gradient[index] as number),
    );
    variance = variance.map(
      (value, index) => SMOOTHING * value + (1 - SMOOTHING) * (gradient[index] as number) ** 2,
    );
    parameters = parameters.map((value, index) => {
      const direction = (velocity[index] as number) / (1 - MOMENTUM ** step);
      const spread = Math.sqrt((variance[index] as number) / (1 - SMOOTHING ** step)) + 1e-8;
      const next = value - (LEARNING_RATE * direction) / spread;
      return index < featureCount ? Math.max(0, next) : next;
    });
  }
  return { weights: parameters.slice(0, featureCount), biases: parameters.slice(featureCount) };
}
