import { OjasError } from '../errors/index.js';

/** Uniform on [0, 1), like `Math.random`. */
export type Random = () => number;

/** A repeatable source for benchmarks, training and fault injection. Not for secrets. */
export function seededRandom(seed: number): Random {
  let state = seed | 0;
  // A Weyl sequence through MurmurHash3's finaliser, so that neighbouring seeds give unrelated streams.
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export function pick<Value>(values: readonly Value[], random: Random): Value {
  if (values.length === 0) throw new OjasError('INVALID_INPUT', 'Cannot pick from an empty list.');
  return values[Math.floor(random() * values.length)] as Value;
}

export function shuffled<Value>(values: readonly Value[], random: Random): Value[] {
  const copy = [...values];
  for (let last = copy.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [copy[last], copy[other]] = [copy[other] as Value, copy[last] as Value];
  }
  return copy;
}
