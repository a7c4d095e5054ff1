import {
  fingerprint,
  labelById,
  OjasError,
  type ParsedTrace,
  type TokenEstimator,
  type TokenUsage,
  type TraceCost,
} from '@ojas/core';
import type { AgniSettings } from '../policy.js';
import { costInUsd } from '../pricing/price.js';
import { PriceList } from '../pricing/price-list.js';
import { accountKeys, type Ledger } from './ledger.js';

function plainUsage(inputTokens: number, outputTokens: number): TokenUsage {
  return { inputTokens, outputTokens, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 };
}

/** Hashes the parts one by one, since joining them would copy a result that may be megabytes long. */
function callFingerprint({ action, input, output }: ParsedTrace): number {
  // Each part has 52 bits, so the weighted sum stays a whole number that JSON keeps exactly.
  return Math.floor(fingerprint(action) / 7 + fingerprint(input) / 3 + fingerprint(output) / 2);
}

/** Works out what one trace cost. It reads the ledger, to know a repeat, and changes nothing. */
export class Meter {
  readonly #prices: PriceList;
  readonly #defaultModel: string | undefined;
  readonly #estimator: TokenEstimator;
  readonly #ledger: Ledger;

  constructor(settings: AgniSettings, estimator: TokenEstimator, ledger: Ledger) {
    this.#prices = new PriceList(settings.prices);
    this.#defaultModel = settings.defaultModel;
    this.#estimator = estimator;
    this.#ledger = ledger;
  }

  measure(trace: ParsedTrace): TraceCost {
    const cost = this.#count(trace);
    if (cost.tokens > Number.MAX_SAFE_INTEGER) {
      const problem = `its tokens must be at most ${Number.MAX_SAFE_INTEGER} (got ${cost.tokens})`;
      throw new OjasError('INVALID_INPUT', `${labelById('Trace', trace)}: ${problem}.`);
    }
    const price = cost.tokens > 0 ? this.#prices.find(trace.model ?? this.#defaultModel) : undefined;
    if (price) cost.usd = costInUsd(this.#billed(trace, cost), price);

    if (trace.kind === 'tool' && trace.success) cost.call = callFingerprint(trace);
    const wasted =
      cost.call === undefined
        ? !trace.success && trace.kind !== 'prompt'
        : this.#ledger.hasSeenCall(accountKeys(trace), cost.call);
    // A call that reports no tokens of its own is paid for in the model's next input, by its size.
    if (wasted) {
      cost.wastedTokens =
        cost.tokens || this.#estimate(trace, trace.input) + this.#estimate(trace, trace.output);
    }
    return cost;
  }

  #count(trace: ParsedTrace): TraceCost {
    const { tokensUsed, usage } = trace;
    const inputTokens = trace.inputTokens ?? usage?.inputTokens;
    const outputTokens = trace.outputTokens ?? usage?.outputTokens;
    const cost: TraceCost = {
      tokens:
        tokensUsed ??
        (inputTokens ?? this.#estimate(trace, trace.input)) +
          (outputTokens ?? this.#estimate(trace, trace.output)),
    };
    if (tokensUsed === undefined && (inputTokens === undefined || outputTokens === undefined)) {
      cost.estimated = true;
    }
    if (inputTokens !== undefined) cost.inputTokens = inputTokens;
    if (outputTokens !== undefined) cost.outputTokens = outputTokens;
    if (usage?.cacheReadTokens) cost.cacheReadTokens = usage.cacheReadTokens;
    if (usage?.cacheWriteTokens) cost.cacheWriteTokens = usage.cacheWriteTokens;
    if (usage?.reasoningTokens) cost.reasoningTokens = usage.reasoningTokens;
    return cost;
  }

  /** Splits the total for pricing. A trace shows all of a reply but seldom all of a prompt, so input is the rest. */
  #billed(trace: ParsedTrace, { tokens, inputTokens, outputTokens }: TraceCost): TokenUsage {
    const output =
      outputTokens ??
      (inputTokens === undefined
        ? Math.min(tokens, this.#estimate(trace, trace.output))
        : Math.max(0, tokens - inputTokens));
    const input = Math.max(inputTokens ?? 0, tokens - output);
    return trace.usage
      ? { ...trace.usage, inputTokens: input, outputTokens: output }
      : plainUsage(input, output);
  }

  #estimate(trace: ParsedTrace, text: string): number {
    const tokens = this.#estimator(text);
    if (Number.isFinite(tokens) && tokens >= 0) return tokens;
    throw new OjasError(
      'INVALID_INPUT',
      `${labelById('Trace', trace)}: the token estimator must return a finite number of at least 0 (got ${tokens}).`,
    );
  }
}
