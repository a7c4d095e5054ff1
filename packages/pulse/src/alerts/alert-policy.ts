import { integerIn } from '@ojas/core';
import * as z from 'zod';
import { ALERT_TYPES, LIMITED_ALERT_TYPES } from './alert.js';

type PerType<Type extends string> = z.ZodPrefault<
  z.ZodType<{ default: number } & { [Key in Type]?: number }, { [Key in Type | 'default']?: number }>
>;

/** A number for every alert type, which any one type may override. */
function perType<Type extends string>(
  types: readonly Type[],
  value: z.ZodNumber,
  fallback: number,
): PerType<Type> {
  const overrides = Object.fromEntries(types.map((type) => [type, value.optional()]));
  return z.strictObject({ default: value.default(fallback), ...overrides }).prefault({}) as PerType<Type>;
}

export const alertPolicySchema = z.strictObject({
  /** How many of the newest alerts `getEvents` keeps. */
  retention: perType(ALERT_TYPES, integerIn(0, 10_000), 100),
  maxPerMinute: perType(LIMITED_ALERT_TYPES, integerIn(1), 120),
});

export type AlertSettings = z.output<typeof alertPolicySchema>;
