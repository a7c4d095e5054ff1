import { sigmoid } from '@ojas/core';

const SWEEPS = 300;

export interface Example {
  signals: readonly number[];
  positive: boolean;
  weight: number;
}

/**
 * Ridge logistic regression by coordinate descent. No weight goes below 0: a signal that should help and
 * seems to hurt has met a quirk of how a data set chose its distractors.
 */
export function fitLogistic(
  examples: readonly Example[],
  ridge: number,
): { bias: number; weights: number[] } {
  const columns = [
    examples.map(() => 1),
    ...(examples[0]?.signals ?? []).map((_, column) =>
      examples.map(({ signals }) => signals[column] as number),
    ),
  ];
  const fitted = columns.map(() => 0);
  const logits = new Float64Array(examples.length);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    columns.forEach((values, column) => {
      const current = fitted[column] as number;
      const isBias = column === 0;
      let slope = isBias ? 0 : ridge * current;
      let curvature = ridge;
      examples.forEach(({ positive, weight }, row) => {
        const value = values[row] as number;
        if (value === 0) return;
        const predicted = sigmoid(logits[row] as number);
        slope += weight * (predicted - Number(positive)) * value;
        curvature += weight * predicted * (1 - predicted) * value * value;
      });
      const next = Math.max(isBias ? -Infinity : 0, current - slope / curvature);
      values.forEach((value, row) => {
        (logits[row] as number) += (next - current) * value;
      });
      fitted[column] = next;
    });
  }
  const [bias = 0, ...weights] = fitted.map((value) => Number(value.toFixed(2)));
  return { bias, weights };
}
