import { errorMessage } from '../errors/index.js';
import { excerpt, redactedExcerpt } from '../text/excerpt.js';
import type { JsonValue } from './json-value.js';

const MAX_DEPTH = 32;
const SCALAR_CHARS = 8;
const MAX_KEY_CHARS = 128;
const MIN_WIDTH = 16;
const MAX_FEW_KEYS = 24;
/** Too short and plain to be a secret. Most of an event's strings are such keys, so they skip redaction. */
const FIELD_NAME = /^[a-z][A-Za-z]{0,18}$/;

export type Redactor = (text: string) => string;

export interface FrozenJson {
  value: JsonValue;
  truncated: boolean;
}

/** JSON would show every Map and Set as `{}`, which makes different values look alike. */
export function listIfCollection(value: unknown): unknown {
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

/** An insertion sort. On the few, nearly sorted keys of an event it is several times quicker than `sort`. */
function sortFew(keys: string[]): string[] {
  if (keys.length > MAX_FEW_KEYS) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next] as string;
    let place = next;
    for (; place > 0 && (keys[place - 1] as string) > key; place--) keys[place] = keys[place - 1] as string;
    keys[place] = key;
  }
  return keys;
}

/** One attempt to copy a value with every string, array and object cut to `width`. */
class Copier {
  truncated = false;
  /** Goes negative once the copy is too large, which ends the walk early. */
  charsLeft: number;
  readonly #width: number;
  readonly #redact: Redactor | undefined;
  readonly #ancestors: object[] = [];

  constructor(maxChars: number, width: number, redact: Redactor | undefined) {
    this.charsLeft = maxChars;
    this.#width = width;
    this.#redact = redact;
  }

  /** Reads the property itself, so that a throwing getter spoils one field and not the whole value. */
  copyProperty(owner: object, key: string | number): JsonValue | undefined {
    const depth = this.#ancestors.length;
    try {
      return this.#copy((owner as Record<string | number, unknown>)[key]);
    } catch {
      this.#ancestors.length = depth;
      return this.#copy('[unreadable]');
    }
  }

  #copy(value: unknown): JsonValue | undefined {
    this.charsLeft -= SCALAR_CHARS;
    switch (typeof value) {
      case 'string':
        return this.#copyText(value, this.#width);
      case 'number':
        // Adding zero turns -0 into 0, as a trip through JSON would.
        return Number.isFinite(value) ? value + 0 : null;
      case 'boolean':
        return value;
      case 'bigint':
        return this.#copy(value.toString());
      case 'object':
        return value === null ? null : this.#copyContainer(value);
      default:
        return undefined;
    }
  }

  #copyText(text: string, maxChars: number): string {
    if (text.length > maxChars) this.truncated = true;
    const safe = this.#redact ? redactedExcerpt(text, maxChars, this.#redact) : excerpt(text, maxChars);
    this.charsLeft -= safe.length;
    return safe;
  }

  #copyContainer(value: object): JsonValue | undefined {
    if (this.#ancestors.includes(value)) return '[circular]';
    if (this.#ancestors.length >= MAX_DEPTH) {
      this.truncated = true;
      return '[too deep]';
    }
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Error) return this.#copy(errorMessage(value));
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;

    this.#ancestors.push(value);
    const plain = listIfCollection(value);
    const copy = Array.isArray(plain) ? this.#copyArray(plain) : this.#copyObject(value);
    this.#ancestors.pop();
    return Object.freeze(copy);
  }

  #copyArray(values: readonly unknown[]): JsonValue[] {
    const copy: JsonValue[] = [];
    const length = this.#limit(values.length);
    for (let index = 0; index < length && this.charsLeft >= 0; index++) {
      copy.push(this.copyProperty(values, index) ?? null);
    }
    return copy;
  }

  #copyObject(record: object): Record<string, JsonValue> {
    const copy: Record<string, JsonValue> = {};
    const keys = Object.keys(record);
    if (keys.length > this.#width) keys.length = this.#limit(keys.length);
    for (const key of sortFew(keys)) {
      if (this.charsLeft < 0) break;
      const value = this.copyProperty(record, key);
      if (value === undefined) continue;
      if (FIELD_NAME.test(key)) {
        this.charsLeft -= key.length;
        copy[key] = value;
      } else this.#addUnderOddKey(copy, key, value);
    }
    return copy;
  }

  #addUnderOddKey(copy: object, key: string, value: JsonValue): void {
    const name = this.#copyText(key, MAX_KEY_CHARS);
    // Keys are hashed in sorted order. A rewritten key may sort elsewhere, so callers are told.
    if (name !== key) this.truncated = true;
    // Assigning to "__proto__" would set the prototype.
    Object.defineProperty(copy, name, { value, enumerable: true, configurable: true });
  }

  #limit(length: number): number {
    if (length > this.#width) this.truncated = true;
    return Math.min(length, this.#width);
  }
}

/**
 * A deeply frozen JSON copy of anything, of about `maxChars` at most. It never throws. Unless it is
 * `truncated`, its keys are in canonical order. An oversize value is narrowed evenly, so that one long
 * string cannot crowd out the short fields beside it.
 */
export function freezeJson(value: unknown, maxChars: number, redact?: Redactor): FrozenJson {
  for (let width = maxChars; width >= MIN_WIDTH; width = Math.floor(width / 2)) {
    const copier = new Copier(maxChars, width, redact);
    const copy = copier.copyProperty([value], 0) ?? null;
    if (copier.charsLeft >= 0) return { value: copy, truncated: copier.truncated };
  }
  return { value: '[too large]', truncated: true };
}
