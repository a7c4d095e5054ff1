import { PIECE_CHARS, Shape, type Tokens } from './tokens.js';
import { Concept, FIRST_WORD, isMark, markConcept } from './vocabulary.js';

/** A longer sentence is read as overlapping windows, so that padding cannot water down an order. */
export const LONGEST_SENTENCE = 56;
const OVERLAP = 14;
/** A quotation that has not closed after this many tokens was a stray mark. */
const LONGEST_QUOTE = 48;
const LONGEST_KEY = 8;
/** A line of fewer tokens had room for more, so it was not wrapped. */
const FULL_LINE = 9;

/** The sentences, lines, cells and field values of a piece, as ranges of tokens. */
export class Sentences {
  readonly first = new Uint16Array(PIECE_CHARS / 2 + 8);
  /** Exclusive. */
  readonly last = new Uint16Array(PIECE_CHARS / 2 + 8);
  /** 1 inside a string value of JSON, YAML or the like. */
  readonly inField = new Uint8Array(PIECE_CHARS / 2 + 8);
  count = 0;
}

const Role = { none: 0, stop: 1, quote: 2, bar: 3, tagStart: 4, tagEnd: 5 } as const;
const conceptOfMark = (mark: string): number => markConcept(mark.charCodeAt(0));
const roles = new Uint8Array(FIRST_WORD);
for (const [role, marks] of ['', '.!?', '"\'`', '|', '<', '>'].entries()) {
  for (const mark of marks) roles[conceptOfMark(mark)] = role;
}
const [COLON, COMMA, EQUALS, BACKTICK, SLASH] = Array.from(':,=`/', conceptOfMark);
/** These open every line of a comment, or of a quoted e-mail. */
const MARGIN_MARKS = new Set(Array.from('#/*>', conceptOfMark));
const FIELD_ENDS = new Set([Concept.edge, ...Array.from(',:}])>', conceptOfMark)]);

const sentences = new Sentences();

/** The state of one walk over the tokens. */
class Splitter {
  first = 0;
  words = 0;
  /** The quote mark that opened the current field value, or 0. */
  fieldQuote = 0;
  inTag = false;
  /** The first token of the current line. */
  lineStart = 0;
  readonly tokens: Tokens;

  constructor(tokens: Tokens) {
    this.tokens = tokens;
  }

  /** Ends the sentence before token `last`. One word alone gives no order, and is dropped. */
  cut(last: number): void {
    if (this.words >= 2) {
      const index = sentences.count++;
      sentences.first[index] = this.first;
      sentences.last[index] = last;
      sentences.inField[index] = this.fieldQuote === 0 ? 0 : 1;
    }
    this.first = last;
    this.words = 0;
  }

  /** A line that starts in lower case, after one that stopped short, is the same sentence wrapped. */
  isWrapped(at: number): boolean {
    const { concept, shape } = this.tokens;
    if (at === 0 || shape[at]! & Shape.startsParagraph) return false;
    const previous = concept[at - 1]!;
    if (isMark(previous) && previous !== COMMA) return false;
    const margin = this.sharedMargin(at);
    const word = at + margin;
    if (shape[word]! & (Shape.capital | Shape.allCapitals)) return false;
    return !isMark(concept[word]!) && concept[word + 1] !== COLON && !this.continuesList(at, margin);
  }

  /** How many comment marks open both this line and a full line above it. */
  sharedMargin(at: number): number {
    const { concept } = this.tokens;
    const above = this.lineStart;
    if (at - above < FULL_LINE) return 0;
    let width = 0;
    while (concept[at + width] === concept[above + width] && MARGIN_MARKS.has(concept[at + width]!)) width++;
    return width;
  }

  /**
   * Lines that start or end alike are a log or a listing, which makes no sense as one sentence. Its lines are
   * still read one by one, so an order gains nothing by standing among them.
   */
  continuesList(at: number, margin: number): boolean {
    const { concept, shape } = this.tokens;
    const above = this.lineStart;
    const word = at + margin;
    const wordAbove = above + margin;
    if (concept[word] === concept[wordAbove] || shape[word]! & shape[wordAbove]! & Shape.inPath) return true;
    return above > 0 && concept[at - 1] === concept[above - 1] && concept[at - 1] !== COMMA;
  }

  endsSentence(at: number): boolean {
    const { concept, shape, start, end } = this.tokens;
    const next = shape[at + 1]!;
    if (!(next & (Shape.afterSpace | Shape.nonLatin)) || this.words === 0) return false;
    const isNumbering = this.words === 1 && concept[at - 1] === Concept.number;
    const isAbbreviation = end[at - 1]! - start[at - 1]! === 1 && !(next & (Shape.capital | Shape.nonLatin));
    return !isNumbering && !isAbbreviation;
  }

  /** Marks the quotation that opens at `at` and returns its closing token, or `at` if it never closes. */
  markQuotation(at: number): number {
    const { concept, shape, count } = this.tokens;
    for (let close = at + 1; close < Math.min(count, at + LONGEST_QUOTE); close++) {
      if (shape[close]! & Shape.startsParagraph) break;
      if (concept[close] !== concept[at] || shape[close]! & Shape.afterSpace) continue;
      for (let inside = at + 1; inside <= close; inside++) shape[inside]! |= Shape.quoted;
      return close;
    }
    return at;
  }

  /** Whether the quote mark at `at` closes soon, before a colon. */
  opensKey(at: number): boolean {
    const { concept, count } = this.tokens;
    for (let close = at + 1; close < Math.min(count, at + LONGEST_KEY); close++) {
      if (concept[close] === concept[at]) return close > at + 1 && concept[close + 1] === COLON;
    }
    return false;
  }

  /** A quote mark either quotes words within a sentence, or fences a key or value of a record. */
  readQuote(at: number): void {
    const { concept, shape } = this.tokens;
    const previous = at > 0 ? concept[at - 1]! : Concept.edge;
    const closesField = FIELD_ENDS.has(concept[at + 1]!) || shape[at + 1]! & Shape.startsLine;
    if (concept[at] === this.fieldQuote && closesField) {
      this.cut(at);
      this.first = at + 1;
      this.fieldQuote = 0;
      return;
    }
    const followsKey = this.words <= 2 && (previous === COLON || previous === EQUALS);
    const isKey = previous === COMMA && this.opensKey(at);
    const opensField = (this.words === 0 || isKey || followsKey || this.inTag) && concept[at] !== BACKTICK;
    if (opensField && (this.fieldQuote === 0 || previous === COLON || this.words === 0 || isKey)) {
      this.cut(at);
      this.first = at + 1;
      this.fieldQuote = concept[at]!;
    } else if (!(shape[at + 1]! & Shape.afterSpace)) this.markQuotation(at);
  }

  readMark(at: number, role: number): void {
    const { concept, shape } = this.tokens;
    if (shape[at]! & Shape.quoted) {
      const closesSentence = role === Role.quote && roles[concept[at - 1]!] === Role.stop;
      if (closesSentence && shape[at + 1]! & Shape.capital) this.cut(at + 1);
    } else if (role === Role.stop) {
      if (this.endsSentence(at)) this.cut(at + 1);
    } else if (role === Role.quote) this.readQuote(at);
    else if (role === Role.tagStart && !(shape[at + 1]! & Shape.afterSpace)) {
      this.inTag = concept[at + 1] !== Concept.url && concept[at + 1] !== Concept.email;
      if (this.inTag && (concept[at + 1] === SLASH || this.words === 0)) this.cut(at);
    } else if (role === Role.tagEnd && this.inTag) {
      this.inTag = false;
      if (this.words <= 3 || shape[at + 1]! & Shape.capital) this.cut(at + 1);
    } else if (role === Role.bar && shape[at]! & Shape.afterSpace) this.cut(at);
  }
}

/** Also marks quoted tokens. The result lasts until the next call. */
export function splitSentences(tokens: Tokens): Sentences {
  const { concept, shape, count } = tokens;
  const splitter = new Splitter(tokens);
  sentences.count = 0;
  for (let at = 0; at < count; at++) {
    if (shape[at]! & Shape.startsLine && !splitter.isWrapped(at)) {
      splitter.cut(at);
      splitter.inTag = false;
    } else if (at - splitter.first >= LONGEST_SENTENCE) {
      splitter.cut(at);
      splitter.first = at - OVERLAP;
      splitter.words = 3;
    }
    if (shape[at]! & Shape.startsLine) splitter.lineStart = at;
    const here = concept[at]!;
    if (!isMark(here)) splitter.words++;
    else if (roles[here] !== Role.none) splitter.readMark(at, roles[here]!);
  }
  splitter.cut(count);
  return sentences;
}
