import * as z from 'zod';

function describeRange(noun: string, min: number, max: number): string {
  return max >= Number.MAX_SAFE_INTEGER ? `${noun} of at least ${min}` : `${noun} from ${min} to ${max}`;
}

/** A finite number whose error names the whole valid range, not only the bound that was crossed. */
export function numberIn(min: number, max: number = Number.MAX_VALUE): z.ZodNumber {
  const error = `must be ${describeRange('a finite number', min, max)}`;
  return z.number({ error }).min(min, { error }).max(max, { error });
}

export function integerIn(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodNumber {
  const error = `must be ${describeRange('a whole number', min, max)}`;
  return z.number({ error }).int({ error }).min(min, { error }).max(max, { error });
}
