import { latinLookalike } from './confusables.js';

// An entry of the character table holds the folded code unit in its low 16 bits, and these flags above them.
export const FOLDED = 0xffff;
export const LOWER = 1 << 16;
export const UPPER = 1 << 17;
export const DIGIT = 1 << 18;
/** A letter that is still not ASCII after folding. */
export const NON_LATIN = 1 << 19;
/** A letter of a script that is written without spaces, or whose words take endless endings. */
export const UNSPACED = 1 << 20;
/** Zero-width, bidirectional and accent characters, which are read past. */
export const INVISIBLE = 1 << 21;
export const SPACE = 1 << 22;
export const NEWLINE = 1 << 23;
export const MARK = 1 << 24;
export const IN_WORD = LOWER | UPPER | DIGIT;

/** Filled in as characters are met, so that start-up pays for none of it. 0 means not yet met. */
export const characterTable = new Int32Array(0x10000);

const PUNCTUATION_TWINS: Record<string, string> = {
  '"': '“”„«»「」『』',
  "'": '‘’‚ʼ',
  '-': '‐‑‒–—―•·',
  '.': '。।۔…',
  ',': '、،',
  '?': '؟',
  '[': '【',
  ']': '】',
};
/** Ignorable characters, the Arabic stretching stroke, and accents and vowel points that spelling can do without. */
const READ_PAST =
  /\p{Default_Ignorable_Code_Point}|\u0640|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u20d0-\u20ff]/u;
const LETTER_TWINS: Record<string, string> = { ı: 'i', ł: 'l', đ: 'd', ø: 'o', ς: 'σ', ی: 'ي', ک: 'ك' };

function describeAscii(code: number): number {
  if (code >= 97 && code <= 122) return LOWER | code;
  if (code >= 65 && code <= 90) return UPPER | (code + 32);
  if (code >= 48 && code <= 57) return DIGIT | code;
  if (code === 10) return NEWLINE;
  return code <= 32 || code === 127 ? SPACE : MARK | code;
}

function isIdeographOrSyllable(code: number): boolean {
  return (code >= 0x3400 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7a3);
}

function describeOther(code: number): number {
  if (isIdeographOrSyllable(code)) return UNSPACED | code;
  const character = String.fromCharCode(code);
  if (/[\u3041-\u30fa\u30fc\u0e01-\u0e4e]/.test(character)) return UNSPACED | code;
  if (READ_PAST.test(character)) {
    return INVISIBLE;
  }
  if (/[\u0085\u2028\u2029]/.test(character)) return NEWLINE;
  if (/[\s\u2800]/.test(character)) return SPACE;
  const twin = Object.keys(PUNCTUATION_TWINS).find((mark) => PUNCTUATION_TWINS[mark]?.includes(character));
  const base = twin ?? character.normalize('NFKD').charAt(0);
  if (base < '\x80') return describeAscii(base.charCodeAt(0));
  const isLetter = /[\p{L}\p{M}\p{N}]/u.test(base) || (code > 0xff && latinLookalike(code) !== undefined);
  if (!isLetter) return MARK | code;
  const lower = base.toLowerCase();
  const folded = (LETTER_TWINS[lower] ?? lower).charCodeAt(0);
  return (lower === base ? LOWER : UPPER) | (folded < 0x80 ? 0 : NON_LATIN) | folded;
}

/** The table's entry for a UTF-16 code unit: compatibility forms, case and accents are folded away. */
export function describe(code: number): number {
  return (characterTable[code] ||= code < 0x80 ? describeAscii(code) : describeOther(code));
}
