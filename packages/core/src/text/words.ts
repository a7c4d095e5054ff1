const UNKNOWN = 0;
const SEPARATOR = 1;
const LETTER = 2;
const DIGIT = 3;
const UNSPACED = 4;
/** Normalising sorts combining marks, which takes quadratic time on a long run of them. */
const MAX_NORMALISED_CHARS = 256;

// Kept as source text: parsing Unicode classes is slow, and a program that only meets ASCII never needs to.
const UNSPACED_SCRIPTS = ['Han', 'Hira', 'Kana', 'Hang', 'Thai', 'Laoo', 'Khmr', 'Mymr'];
let unicode: { wordChar: RegExp; unspaced: RegExp } | undefined;

/** The class of each character of the basic plane, filled in as characters are met. */
const classes = new Uint8Array(0x10000);

function classify(codePoint: number): number {
  const char = String.fromCodePoint(codePoint);
  if (codePoint < 0x80) return /\d/.test(char) ? DIGIT : /[a-z]/i.test(char) ? LETTER : SEPARATOR;
  unicode ??= {
    // Variation selectors are marks, but they follow emoji and spell nothing.
    wordChar: new RegExp('(?![\\ufe00-\\ufe0f])[\\p{L}\\p{M}\\p{N}]', 'u'),
    unspaced: new RegExp(`[ー${UNSPACED_SCRIPTS.map((script) => `\\p{sc=${script}}`).join('')}]`, 'u'),
  };
  if (!unicode.wordChar.test(char)) return SEPARATOR;
  return unicode.unspaced.test(char) ? UNSPACED : LETTER;
}

function classOf(codePoint: number): number {
  if (codePoint > 0xffff) return classify(codePoint);
  const known = classes[codePoint] as number;
  return known === UNKNOWN ? (classes[codePoint] = classify(codePoint)) : known;
}

function classAt(text: string, index: number): number {
  return index < text.length ? classOf(text.codePointAt(index) as number) : SEPARATOR;
}

function widthAt(text: string, index: number): number {
  return (text.codePointAt(index) as number) > 0xffff ? 2 : 1;
}

/** Whether the character at `index` is the apostrophe of "don't", or the point or comma of "1,024.5". */
function joins(text: string, index: number, before: number): boolean {
  const char = text[index];
  if (char === "'" || char === '’') return classAt(text, index + 1) === LETTER;
  return (char === '.' || char === ',') && before === DIGIT && classAt(text, index + 1) === DIGIT;
}

export type WordVisitor = (word: string, start: number, end: number) => void;

function fold(word: string): string {
  const asWritten = word.length > MAX_NORMALISED_CHARS || !/[\x80-\uffff]/.test(word);
  return (asWritten ? word : word.normalize('NFKC').replaceAll('’', "'")).toLowerCase();
}

function visitWord(text: string, start: number, visit: WordVisitor): number {
  let end = start;
  let before = SEPARATOR;
  // Most words are ASCII with no capital, and need no folding.
  let plain = true;
  while (end < text.length) {
    const codePoint = text.codePointAt(end) as number;
    const kind = classOf(codePoint);
    if (kind === UNSPACED || (kind === SEPARATOR && !joins(text, end, before))) break;
    before = kind;
    plain &&= codePoint < 0x41 || (codePoint > 0x5a && codePoint < 0x80);
    end += codePoint > 0xffff ? 2 : 1;
  }
  const raw = text.slice(start, end);
  visit(plain ? raw : fold(raw), start, end);
  return end;
}

function visitPairs(text: string, start: number, visit: WordVisitor): number {
  let first = start;
  let second = start + widthAt(text, start);
  if (classAt(text, second) !== UNSPACED) visit(text.slice(start, second), start, second);
  while (classAt(text, second) === UNSPACED) {
    const end = second + widthAt(text, second);
    visit(text.slice(first, end), first, end);
    first = second;
    second = end;
  }
  return second;
}

/** Visits what `words` returns, each word with its place in the text, and builds no list. */
export function forEachWord(text: string, visit: WordVisitor): void {
  for (let index = 0; index < text.length; ) {
    const kind = classAt(text, index);
    if (kind === SEPARATOR) index += widthAt(text, index);
    else index = kind === UNSPACED ? visitPairs(text, index, visit) : visitWord(text, index, visit);
  }
}

/**
 * The words of a text in any script, in lower case and in linear time. "Don't" and "1,024.5" are one word
 * each. Chinese, Japanese, Korean, Thai, Lao, Khmer and Burmese come as overlapping pairs of characters.
 */
export function words(text: string): string[] {
  const found: string[] = [];
  forEachWord(text, (word) => found.push(word));
  return found;
}
