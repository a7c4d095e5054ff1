import * as z from 'zod';
import { OjasError } from '../errors/index.js';
import type { Redactor } from '../json/index.js';
import { integerIn, parseSettings } from '../validation/index.js';

/** Holds text that is too long or too private for the log, which keeps only the key. */
export interface ContentStore {
  /** Throws `LIMIT_EXCEEDED` when full: a store never drops one text to make room for another. */
  put(key: string, text: string): void;
  get(key: string): string | undefined;
  delete(key: string): boolean;
}

const policySchema = z.strictObject({ maxChars: integerIn(1).default(2 ** 28) });
export type MemoryContentStorePolicy = z.input<typeof policySchema>;

export class MemoryContentStore implements ContentStore {
  readonly #texts = new Map<string, string>();
  readonly #maxChars: number;
  readonly #redact: Redactor | undefined;
  #chars = 0;

  constructor(policy?: MemoryContentStorePolicy, options: { redact?: Redactor } = {}) {
    this.#maxChars = parseSettings('MemoryContentStore', policySchema, policy).maxChars;
    this.#redact = options.redact;
  }

  put(key: string, text: string): void {
    const safe = this.#redact ? this.#redact(text) : text;
    const chars = this.#chars - this.#charsOf(key) + key.length + safe.length;
    if (chars > this.#maxChars) {
      throw new OjasError(
        'LIMIT_EXCEEDED',
        `The content store is full (${this.#maxChars} characters). Delete content, or raise maxChars.`,
      );
    }
    this.#texts.set(key, safe);
    this.#chars = chars;
  }

  get(key: string): string | undefined {
    return this.#texts.get(key);
  }

  delete(key: string): boolean {
    this.#chars -= this.#charsOf(key);
    return this.#texts.delete(key);
  }

  #charsOf(key: string): number {
    const text = this.#texts.get(key);
    return text === undefined ? 0 : key.length + text.length;
  }
}
