/** How a token is written and where it stands. The model reads the first `MODEL_SHAPES` bits. */
export const Shape = {
  capital: 1,
  allCapitals: 2,
  nonLatin: 4,
  /** Part of a snake_case or camelCase name. */
  inName: 8,
  hyphenated: 16,
  /** Part of a path or a dotted name. */
  inPath: 32,
  quoted: 64,
  afterSpace: 128,
  startsLine: 256,
  startsParagraph: 512,
  /** Read through lookalike letters, leetspeak or missing spaces. */
  disguised: 1024,
} as const;
export const MODEL_SHAPES = 7;

/** Long text is scanned in pieces of at most this many characters, so that the buffers stay small. */
export const PIECE_CHARS = 16_384;

/** The words and marks of one piece of text. Scanning is synchronous, so one set of buffers serves all scans. */
export class Tokens {
  /** The piece's code units, with room to look a few past its end. */
  readonly codes = new Uint16Array(PIECE_CHARS + 8);
  readonly start = new Uint16Array(PIECE_CHARS + 8);
  readonly end = new Uint16Array(PIECE_CHARS + 8);
  readonly concept = new Uint16Array(PIECE_CHARS + 8);
  readonly shape = new Uint16Array(PIECE_CHARS + 8);
  /** A bit for each word class. */
  readonly classes = new Int32Array(PIECE_CHARS + 8);
  count = 0;
  /** Some word is long and meaningless enough to be base64 or hex. */
  mayHoldBlob = false;
  /** The indexes of the Latin words that are not in the vocabulary. */
  strangers: number[] = [];

  push(start: number, end: number, concept: number, shape: number, classes: number): void {
    const index = this.count++;
    this.start[index] = start;
    this.end[index] = end;
    this.concept[index] = concept;
    this.shape[index] = shape;
    this.classes[index] = classes;
  }
}

/** What the model reads of tokens. */
export type TokenRun = Pick<Tokens, 'concept' | 'shape' | 'classes'>;
