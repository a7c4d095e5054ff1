/** One tensor with its gradient, and AdamW's running moments. */
export class Parameter {
  readonly values: Float32Array;
  readonly gradient: Float32Array;
  readonly #mean: Float32Array;
  readonly #square: Float32Array;
  #steps = 0;

  constructor(values: Float32Array) {
    this.values = values;
    this.gradient = new Float32Array(values.length);
    this.#mean = new Float32Array(values.length);
    this.#square = new Float32Array(values.length);
  }

  /** Applies the gradient and clears it. */
  step(rate: number, decay: number): void {
    const { values, gradient } = this;
    const mean = this.#mean;
    const square = this.#square;
    this.#steps++;
    const size = (rate * Math.sqrt(1 - 0.99 ** this.#steps)) / (1 - 0.9 ** this.#steps);
    const keep = 1 - rate * decay;
    for (let at = 0; at < values.length; at++) {
      const slope = gradient[at]!;
      // The tiny constants keep idle moments from decaying into slow subnormal numbers.
      const first = 0.9 * mean[at]! + 0.1 * slope + 1e-20;
      const second = 0.99 * square[at]! + 0.01 * slope * slope + 1e-20;
      mean[at] = first;
      square[at] = second;
      values[at] = values[at]! * keep - (size * first) / (Math.sqrt(second) + 1e-2);
    }
    gradient.fill(0);
  }
}
