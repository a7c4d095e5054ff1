/** The larger of two numbers, without a branch: on a network's values one would be mispredicted often. */
export function larger(a: number, b: number): number {
  return 0.5 * (a + b + Math.abs(a - b));
}

/** Writes the product of a matrix and a vector from `offset` on. The rows must be a multiple of four. */
export function multiply(
  matrix: Float32Array,
  vector: Float32Array,
  into: Float32Array,
  offset: number,
  rows: number,
): void {
  const columns = vector.length;
  // Four sums at once, so that no addition waits for the one before.
  for (let row = 0; row < rows; row += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      const value = vector[column]!;
      a += value * matrix[at]!;
      b += value * matrix[at + columns]!;
      c += value * matrix[at + 2 * columns]!;
      d += value * matrix[at + 3 * columns]!;
    }
    into[offset + row] = a;
    into[offset + row + 1] = b;
    into[offset + row + 2] = c;
    into[offset + row + 3] = d;
  }
}
