import { type Piece, parseRecord } from './parse-record.js';
import { ValueScanner } from './value-scanner.js';

export interface SplitLimits {
  maxRecordChars: number;
  maxDepth: number;
}

interface Reading {
  mode: 'reading';
  line: number;
  indent: number;
  scanner: ValueScanner;
  /** Dropped once the record is over a limit, and then it is only scanned for its end. */
  parts: string[] | undefined;
  chars: number;
}

/** After damage, passing lines until one starts a value that is indented no further than the bad one. */
interface Skipping {
  mode: 'skipping';
  line: number;
  lastLine: number;
  indent: number;
  cause: string;
}

const CUT_OFF = 'The JSON record is cut off, or has an unclosed quote or bracket.';
const NOT_JSON = 'This is not a JSON object or array.';

function isBlank(char: string): boolean {
  // Joining saved files leaves their byte-order marks in the middle.
  return char === ' ' || char === '\t' || char === '\r' || char === '\uFEFF';
}

/**
 * Cuts text into JSON values, however they are laid out: one a line, pretty-printed one after another, or
 * in a top-level array. It holds one value at a time, and after damage picks up at the next.
 */
export class JsonSplitter {
  readonly #limits: SplitLimits;
  #pieces: Piece[] = [];
  #state: Reading | Skipping | undefined;
  /** The line on which the open top-level array began. */
  #arrayLine: number | undefined;
  #expectsElement = false;
  #line = 1;
  #indent = 0;
  #atLineStart = true;

  constructor(limits: SplitLimits) {
    this.#limits = limits;
  }

  push(chunk: string): Piece[] {
    this.#feed(chunk);
    return this.#pieces.splice(0);
  }

  end(): Piece[] {
    const wasCut = this.#state !== undefined;
    while (this.#state?.mode === 'reading') this.#abandon(this.#state);
    if (this.#state) this.#stopSkipping(this.#state);
    this.#closeArray(!wasCut);
    return this.#pieces.splice(0);
  }

  #feed(chunk: string): void {
    let index = 0;
    while (index < chunk.length) {
      const char = chunk.charAt(index);
      if (this.#state?.mode === 'reading') index = this.#read(this.#state, chunk, index);
      else if (char === '\n' || isBlank(char)) index += this.#passSpace(char);
      else if (this.#state) index = this.#skip(this.#state, chunk, index);
      else index += this.#begin(char);
    }
  }

  #passSpace(char: string): number {
    if (char === '\n') {
      this.#line++;
      this.#indent = 0;
      this.#atLineStart = true;
    } else if (this.#atLineStart && char !== '\uFEFF') this.#indent++;
    return 1;
  }

  /** Acts on a character between values, and returns how many characters that used. */
  #begin(char: string): number {
    if (char === '[' && this.#atLineStart && !this.#expectsElement) this.#closeArray(true);
    this.#atLineStart = false;
    this.#expectsElement = char === ',';
    const inArray = this.#arrayLine !== undefined;
    const place = { line: this.#line, indent: this.#indent };
    if (char === ',') return 1;
    if (char === '[' && !inArray) {
      this.#arrayLine = this.#line;
      this.#expectsElement = true;
      this.#pieces.push({ type: 'boundary' });
    } else if (char === ']' && inArray) this.#closeArray(false);
    else if (char === '{' || inArray) {
      this.#state = { mode: 'reading', ...place, scanner: new ValueScanner(), parts: [], chars: 0 };
      return 0;
    } else this.#state = { mode: 'skipping', ...place, lastLine: this.#line, cause: NOT_JSON };
    return 1;
  }

  #read(record: Reading, chunk: string, from: number): number {
    const outcome = record.scanner.scan(chunk, from);
    const to = record.scanner.index;
    record.parts?.push(chunk.slice(from, to));
    record.chars += to - from;
    this.#enforceLimits(record);
    if (outcome === 'broken') this.#abandon(record);
    if (outcome === 'complete') this.#complete(record);
    return to;
  }

  #enforceLimits(record: Reading): void {
    const { maxRecordChars, maxDepth } = this.#limits;
    const tooDeep = record.scanner.deepest > maxDepth;
    if (!record.parts || (!tooDeep && record.chars <= maxRecordChars)) return;
    record.parts = undefined;
    const message = tooDeep
      ? `The record is nested deeper than the limit of ${maxDepth} levels.`
      : `The record is longer than the limit of ${maxRecordChars.toLocaleString('en')} characters.`;
    this.#pieces.push({ type: 'problem', line: record.line, message });
  }

  #complete({ parts, line, scanner }: Reading): void {
    this.#state = undefined;
    this.#line += scanner.newlines;
    if (parts) this.#pieces.push(parseRecord(parts.join(''), line));
  }

  /** A record that was cut off may have swallowed good ones, so its text is gone over again. */
  #abandon({ parts, line, indent, scanner }: Reading): void {
    this.#state = { mode: 'skipping', line, lastLine: line, indent, cause: CUT_OFF };
    if (parts) {
      this.#feed(parts.join(''));
      return;
    }
    this.#line += scanner.newlines;
    this.#state.lastLine = this.#line;
    this.#atLineStart = true;
    this.#indent = 0;
  }

  #skip(skipping: Skipping, chunk: string, index: number): number {
    const char = chunk[index];
    const startsValue = char === '{' || char === '[';
    const endsArray = char === ']' && this.#arrayLine !== undefined && this.#indent < skipping.indent;
    if (this.#atLineStart && ((startsValue && this.#indent <= skipping.indent) || endsArray)) {
      this.#stopSkipping(skipping);
      return index;
    }
    this.#atLineStart = false;
    skipping.lastLine = this.#line;
    const lineEnd = chunk.indexOf('\n', index);
    return lineEnd < 0 ? chunk.length : lineEnd;
  }

  #stopSkipping({ line, lastLine, cause }: Skipping): void {
    this.#state = undefined;
    const extent = lastLine > line ? ` Lines ${line} to ${lastLine} were not read.` : '';
    this.#pieces.push({ type: 'problem', line, message: cause + extent });
    // An array on one line ends with that line.
    if (this.#arrayLine === line) this.#closeArray(false);
  }

  #closeArray(unclosed: boolean): void {
    if (this.#arrayLine === undefined) return;
    const message = 'The JSON array that opens here is cut off: it has no closing bracket.';
    if (unclosed) this.#pieces.push({ type: 'problem', line: this.#arrayLine, message });
    this.#pieces.push({ type: 'boundary' });
    this.#arrayLine = undefined;
  }
}
