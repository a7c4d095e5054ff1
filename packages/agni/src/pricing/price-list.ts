import type { ModelPrice } from './price.js';

const RELEASE_SUFFIX = /[-@](?:\d{4}-\d{2}-\d{2}|\d{8}|latest)$/;

/** Finds a model's price. It never matches by prefix: "x-mini" and "x-pro" do not cost what "x" does. */
export class PriceList {
  readonly #prices: Map<string, ModelPrice>;

  constructor(prices: Readonly<Record<string, ModelPrice>>) {
    this.#prices = new Map(Object.entries(prices));
  }

  /** Tries the name as given, then without its release date, then both without a `provider/` prefix. */
  find(model: string | undefined): ModelPrice | undefined {
    if (model === undefined || this.#prices.size === 0) return undefined;
    return this.#findRelease(model) ?? this.#findRelease(model.slice(model.lastIndexOf('/') + 1));
  }

  #findRelease(model: string): ModelPrice | undefined {
    return this.#prices.get(model) ?? this.#prices.get(model.replace(RELEASE_SUFFIX, ''));
  }
}
