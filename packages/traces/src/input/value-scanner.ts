export type ScanOutcome =
  /** The value ends just before `index`. */
  | 'complete'
  /** It cannot go on: `index` is where the damage shows. */
  | 'broken'
  /** It goes on in the next chunk. */
  | 'open';

const STRING_STOP = /["\\\n]/g;

/**
 * Finds where one JSON value ends, a chunk at a time. It follows only strings and brackets, and leaves the
 * rest of the grammar to `JSON.parse`.
 */
export class ValueScanner {
  /** Where the last scan stopped. */
  index = 0;
  deepest = 0;
  newlines = 0;
  #depth = 0;
  #inString = false;
  #escaped = false;
  #expectsValue = true;
  #atLineStart = false;

  scan(chunk: string, from: number): ScanOutcome {
    this.index = from;
    while (this.index < chunk.length) {
      const outcome = this.#inString
        ? this.#readString(chunk)
        : this.#readStructure(chunk.charAt(this.index));
      if (outcome) return outcome;
    }
    return 'open';
  }

  #readString(chunk: string): ScanOutcome | undefined {
    if (this.#escaped && chunk[this.index] !== '\n') this.index++;
    this.#escaped = false;
    STRING_STOP.lastIndex = this.index;
    if (!STRING_STOP.test(chunk)) {
      this.index = chunk.length;
      return undefined;
    }
    this.index = STRING_STOP.lastIndex - 1;
    const char = chunk[this.index];
    if (char === '\n') return 'broken';
    if (char === '"') this.#inString = false;
    else this.#escaped = true;
    this.index++;
    return undefined;
  }

  #readStructure(char: string): ScanOutcome | undefined {
    // Only a bare value, such as a number in an array, is still open at depth 0.
    if (this.#depth === 0 && (char === ',' || char === ']' || char === '\n')) return 'complete';
    if (char === '\n') {
      this.newlines++;
      this.#atLineStart = true;
    }
    if (char <= ' ') {
      this.index++;
      return undefined;
    }
    if (char === '{' || char === '[') {
      // The next record has begun, so this one was cut off.
      if (this.#atLineStart && !this.#expectsValue) return 'broken';
      this.deepest = Math.max(this.deepest, ++this.#depth);
    }
    this.index++;
    this.#atLineStart = false;
    this.#inString = char === '"';
    this.#expectsValue = char === '[' || char === ',' || char === ':';
    return (char === '}' || char === ']') && --this.#depth <= 0 ? 'complete' : undefined;
  }
}
