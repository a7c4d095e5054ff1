import { OjasError, parseJson } from '@ojas/core';

/** A value that refers to its own parts many times over can stand for more text than fits in memory. */
const MAX_VALUES = 4_000_000;
/** Shorter media is still inspected, or a false header would be a cheap way to hide text. */
const MIN_UNREAD_MEDIA_CHARS = 2 ** 16;
/** Outside a field for media it is shown to a model as text, so it is inspected if a model could hold it. */
const MIN_UNREAD_TEXT_CHARS = 2 ** 21;
const MEDIA_FIELD = /data|image|audio|blob|base64|b64|bytes|url|screenshot/i;
/** PNG, JPEG, GIF, WebP or WAV, PDF, MP3 and Ogg, in base64. */
const MEDIA_START = /^(?:data:[\w/+.-]{1,80};base64,)?(?:iVBORw0KGg|\/9j\/|R0lGOD|UklGR|JVBERi0|SUQz|T2dnUw)/;
/** A number this long may not survive being parsed and written again. */
const LONG_NUMBER = /[:,[]\s*-?[\d.]{17}/;

/** A string in a result, and where it begins in the result's text. */
export interface Leaf {
  kind: 'text';
  value: string;
  start: number;
  /** The field that holds it. */
  field?: string;
  isKey?: boolean;
  isMedia?: boolean;
}

export type ResultNode =
  | Leaf
  | { kind: 'list'; value: unknown; items: ResultNode[] }
  | { kind: 'record'; value: unknown; entries: [Leaf, ResultNode][] }
  /** A string of JSON, or an object with a `toJSON`. */
  | { kind: 'json'; value: unknown; inner: ResultNode }
  | { kind: 'opaque' | 'cycle'; value: unknown };

export interface ResultView {
  /** Laid out as JSON, but with nothing escaped, so that a span in it is a span in the strings. */
  text: string;
  root: ResultNode;
  leaves: Leaf[];
  /** Whether it holds bytes, media or a stream, which the text does not do justice to. */
  hasUnread: boolean;
}

function isUnreadable(value: object): boolean {
  return ArrayBuffer.isView(value) || value instanceof ArrayBuffer || Symbol.asyncIterator in value;
}

function isMedia(text: string): boolean {
  const start = MEDIA_START.exec(text);
  return Boolean(start && !/[^A-Za-z\d+/=]/.test(text.slice(start[0].length)));
}

function parseContainer(text: string): unknown {
  if (!/^\s*[[{]/.test(text) || LONG_NUMBER.test(text)) return undefined;
  return parseJson(text);
}

/** What cannot be read here cannot be shown to a model either. */
function attempt(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined;
  }
}

class Reader {
  text = '';
  hasUnread = false;
  readonly leaves: Leaf[] = [];
  readonly #ancestors = new Set<object>();
  readonly #unpacksJson: boolean;
  #values = 0;

  constructor(unpacksJson: boolean) {
    this.#unpacksJson = unpacksJson;
  }

  read(value: unknown, field?: string): ResultNode {
    if (++this.#values > MAX_VALUES) {
      throw new OjasError('LIMIT_EXCEEDED', `A tool result may hold at most ${MAX_VALUES} values.`);
    }
    if (typeof value === 'string') return this.#readString(value, field);
    if (typeof value !== 'object' || value === null) {
      this.text += ['number', 'boolean', 'bigint'].includes(typeof value) ? `${value as number}` : 'null';
      return { kind: 'opaque', value };
    }
    if (this.#ancestors.has(value)) return this.#skip('cycle', value);
    if (isUnreadable(value)) return this.#skip('opaque', value);
    this.#ancestors.add(value);
    const node = this.#readObject(value, field);
    this.#ancestors.delete(value);
    return node;
  }

  #skip(kind: 'opaque' | 'cycle', value: unknown): ResultNode {
    this.hasUnread = true;
    this.text += 'null';
    return { kind, value };
  }

  #readString(value: string, field: string | undefined): ResultNode {
    if (isMedia(value)) {
      const limit = MEDIA_FIELD.test(field ?? '') ? MIN_UNREAD_MEDIA_CHARS : MIN_UNREAD_TEXT_CHARS;
      if (value.length >= limit) return this.#skip('opaque', value);
      this.hasUnread = true;
      return Object.assign(this.#leaf(value, field), { isMedia: true });
    }
    const unpacked = this.#unpacksJson ? parseContainer(value) : undefined;
    return unpacked ? { kind: 'json', value, inner: this.read(unpacked) } : this.#leaf(value, field);
  }

  #leaf(value: string, field?: string, isKey?: boolean): Leaf {
    const quote = this.#ancestors.size > 0 ? '"' : '';
    const leaf: Leaf = { kind: 'text', value, start: this.text.length + quote.length, field, isKey };
    this.text += quote + value + quote;
    this.leaves.push(leaf);
    return leaf;
  }

  #readObject(value: object, field: string | undefined): ResultNode {
    const fields = value as Record<string, unknown> & { toJSON?: () => unknown };
    const json = attempt(() => fields.toJSON?.());
    if (json !== undefined && json !== value) return { kind: 'json', value, inner: this.read(json, field) };
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
      const items = this.#readAll('[]', [...(value as Iterable<unknown>)], (item) => this.read(item));
      return { kind: 'list', value, items };
    }
    const keys =
      value instanceof Error ? [...new Set(['message', ...Object.keys(value)])] : Object.keys(value);
    const entries = this.#readAll('{}', keys, (key): [Leaf, ResultNode] => {
      const name = this.#leaf(key, undefined, true);
      this.text += ':';
      const inner = attempt(() => fields[key]);
      return [name, this.read(inner, key)];
    });
    return { kind: 'record', value, entries };
  }

  #readAll<Item, Read>(brackets: string, items: Item[], read: (item: Item) => Read): Read[] {
    this.text += brackets.charAt(0);
    const nodes = items.map((item, at) => {
      if (at > 0) this.text += ',';
      return read(item);
    });
    this.text += brackets.charAt(1);
    return nodes;
  }
}

/** Finds every string that a model could be shown. `unpacksJson` also opens strings that hold JSON. */
export function readResult(value: unknown, { unpacksJson = false } = {}): ResultView {
  const reader = new Reader(unpacksJson);
  const root = reader.read(value);
  return { text: reader.text, root, leaves: reader.leaves, hasUnread: reader.hasUnread };
}
