const NEWLINE = 0x0a;
const EDGE_BYTES = 512;

/** Of a line that is too long, only its two ends are kept. */
export type Line = { text: string } | { start: string; end: string };

/** Splits bytes into lines in bounded memory. */
export class LineSplitter {
  readonly #maxBytes: number;
  #parts: Buffer[] = [];
  #bytes = 0;
  /** Set once the current line is too long. */
  #start: string | undefined;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  *push(chunk: Buffer): Generator<Line> {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      this.#add(chunk.subarray(from, end));
      from = end + 1;
      yield this.flush();
    }
    if (from < chunk.length) this.#add(chunk.subarray(from));
  }

  /** Ends the current line. */
  flush(): Line {
    const text = Buffer.concat(this.#parts).toString();
    const start = this.#start;
    this.#parts = [];
    this.#bytes = 0;
    this.#start = undefined;
    return start === undefined ? { text } : { start, end: text };
  }

  #add(part: Buffer): void {
    this.#parts.push(part);
    this.#bytes += part.length;
    if (this.#bytes <= this.#maxBytes) return;
    const kept = Buffer.concat(this.#parts);
    this.#start ??= kept.toString('utf8', 0, EDGE_BYTES);
    this.#parts = [Buffer.from(kept.subarray(-EDGE_BYTES))];
  }
}
