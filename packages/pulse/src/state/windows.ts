/** Appends to a plain array, which snapshots as JSON. Returns the value that was pushed out, if any. */
export function pushBounded<Value>(values: Value[], value: Value, capacity: number): Value | undefined {
  return values.push(value) > capacity ? values.shift() : undefined;
}

/** A history of yes-or-no outcomes in one small integer, the newest in the lowest bit. */
export function pushBit(bits: number, bit: boolean): number {
  return ((bits << 1) | Number(bit)) & 0x3fffffff;
}

/** How many of the newest `width` outcomes, 30 at most, were a yes. */
export function countBits(bits: number, width: number): number {
  let count = 0;
  for (let rest = bits & ((1 << width) - 1); rest !== 0; rest &= rest - 1) count++;
  return count;
}
