import { numberIn, type TokenUsage } from '@ojas/core';
import * as z from 'zod';

const MAX_USD_PER_MILLION = 1e6;
const rate = numberIn(0, MAX_USD_PER_MILLION);

const rates = {
  inputPerMillion: rate,
  outputPerMillion: rate,
  /** The input rate if left out. */
  cacheReadPerMillion: rate.optional(),
  /** The input rate if left out. */
  cacheWritePerMillion: rate.optional(),
};

export const priceSchema = z.strictObject({
  ...rates,
  /** Rates for the whole of any call whose input is longer than `aboveInputTokens`. */
  longContext: z.strictObject({ aboveInputTokens: numberIn(0), ...rates }).optional(),
});

/** US dollars for a million tokens. */
export type ModelPrice = z.infer<typeof priceSchema>;

export function costInUsd(usage: TokenUsage, price: ModelPrice): number {
  const { longContext } = price;
  const tier = longContext && usage.inputTokens > longContext.aboveInputTokens ? longContext : price;
  const fresh = Math.max(0, usage.inputTokens - usage.cacheReadTokens - usage.cacheWriteTokens);
  const microUsd =
    fresh * tier.inputPerMillion +
    usage.cacheReadTokens * (tier.cacheReadPerMillion ?? tier.inputPerMillion) +
    usage.cacheWriteTokens * (tier.cacheWritePerMillion ?? tier.inputPerMillion) +
    usage.outputTokens * tier.outputPerMillion;
  return microUsd / 1e6;
}
