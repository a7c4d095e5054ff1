const MAX_SCANNED_CHARS = 200_000;
/** A word is known by its first letters, which is stemming enough to match "booking" with "bookings". */
const STEM_CHARS = 5;
const BACKSLASH = 0x5c;
const [ESCAPED_NEWLINE, ESCAPED_TAB] = [0x6e, 0x74];

/** Gets the hash of a word's stem, or of the whole of a figure: a number or an id with a digit in it. */
export type WordVisitor = (hash: number, isFigure: boolean, length: number) => void;

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function isLetter(code: number): boolean {
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0xc0 && (code < 0x2000 || code > 0x303f));
}

/** Walks a text's words without allocating any. Case is ignored, and so are JSON's `\n` and `\t`. */
export function forEachWord(text: string, visit: WordVisitor): void {
  const end = Math.min(text.length, MAX_SCANNED_CHARS);
  let whole = 0;
  let stem = 0;
  let length = 0;
  let isFigure = false;
  for (let index = 0; index <= end; index++) {
    const code = index < end ? text.charCodeAt(index) : 0;
    if (isLetter(code) || isDigit(code)) {
      whole = Math.imul(whole ^ (code | 0x20), 0x01000193) >> 1;
      if (++length <= STEM_CHARS) stem = whole;
      isFigure ||= isDigit(code);
      continue;
    }
    if (length > 0) visit(isFigure ? whole : stem, isFigure, length);
    whole = length = 0;
    isFigure = false;
    if (code === BACKSLASH && [ESCAPED_NEWLINE, ESCAPED_TAB].includes(text.charCodeAt(index + 1))) index++;
  }
}
