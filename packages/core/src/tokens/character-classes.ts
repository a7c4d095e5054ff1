// Characters that a tokeniser treats alike share a class. Any change here needs the weights fitted again.

const ASCII_LETTERS = [...'abcdefghijklmnopqrstuvwxyz'.split(''), 'AEIOUY', 'BCDFGHJKLMNPQRSTVWXZ'];
const ASCII_OTHERS = [
  '0123456789',
  ' ',
  '\n\r',
  '\t',
  '"',
  "'`",
  ',;',
  '.',
  ':',
  '-',
  '_',
  '/',
  '\\',
  '([{',
  ')]}',
  '=',
  '*#',
  '<>',
];

/** UTF-16 units, listed or as ranges `[from, to)`. A later class takes its members from the earlier ones. */
type Members = string | readonly (readonly [number, number])[];

/** A script with no training text joins one that costs the same. */
const SCRIPTS: Record<string, Members> = {
  latin1: [[0x80, 0x100]],
  latinExtended: [[0x100, 0x280]],
  vietnamese: [[0x1e80, 0x1f00]],
  vietnameseBases: 'đơưĐƠƯ',
  greekArmenianHebrewGeorgian: [
    [0x380, 0x400],
    [0x500, 0x600],
    [0x1080, 0x1100],
  ],
  cyrillic: [[0x400, 0x500]],
  // Letters that Russian lacks mark a dearer language, and those that Ukrainian lacks a cheaper one.
  beyondRussian: [
    [0x402, 0x410],
    [0x452, 0x500],
  ],
  russianOnly: 'ыэё',
  arabic: [[0x600, 0x700]],
  devanagari: [[0x900, 0x980]],
  otherIndic: [[0x980, 0xd80]],
  southEastAsian: [
    [0xd80, 0xe80],
    [0x1000, 0x1080],
    [0x1780, 0x1800],
  ],
  kana: [[0x3080, 0x3100]],
  hangul: [[0xac00, 0xd800]],
};

const SYMBOLS: Record<string, Members> = {
  typography: [[0x2000, 0x2100]],
  arrowsAndBoxes: [[0x2100, 0x2800]],
  // The first block also holds the first half of hiragana.
  eastAsianPunctuation: [
    [0x3000, 0x3080],
    [0xfe00, 0x10000],
  ],
  joiners: '\u200d\ufe0f',
  dingbats: [[0x2600, 0x27c0]],
  surrogates: [[0xd800, 0xe000]],
  // First halves of the older emoji and of the dearer new ones; second halves of the cheap faces and hands.
  olderEmoji: '\ud83d',
  newerEmoji: '\ud83e',
  facesAndHands: [
    [0xdc47, 0xdc50],
    [0xde00, 0xde50],
  ],
};

/** Chinese characters differ threefold in cost, so each has a tier of its own, packed four to a byte. */
export const HAN_RANGE = { from: 0x4e00, to: 0xa000 } as const;
const HAN_TIERS = 4;

const classes = new Uint8Array(0x10000);
let classCount = 0;

function addClass(members: Members): void {
  if (typeof members === 'string') for (const char of members) classes[char.charCodeAt(0)] = classCount;
  else for (const [from, to] of members) classes.fill(classCount, from, to);
  classCount++;
}

// Two classes catch the rest: other ASCII, and scripts so rare that they are split into bytes.
addClass([[0, 0x80]]);
addClass([[0x80, 0x10000]]);
const FIRST_LETTER = classCount;
[...ASCII_LETTERS, ...Object.values(SCRIPTS)].forEach(addClass);
const FIRST_HAN = classCount;
classCount += HAN_TIERS;
export const DIGIT = classCount;
[...ASCII_OTHERS, ...Object.values(SYMBOLS)].forEach(addClass);

export const CLASS_COUNT = classCount;

export const LINE_BREAK = classes[10] as number;

export function classOf(code: number, hanTiers: Uint8Array): number {
  if (code < HAN_RANGE.from || code >= HAN_RANGE.to) return classes[code] as number;
  const index = code - HAN_RANGE.from;
  return FIRST_HAN + (((hanTiers[index >> 2] as number) >> (2 * (index & 3))) & 3);
}

export function isLetter(characterClass: number): boolean {
  return characterClass >= FIRST_LETTER && characterClass < DIGIT;
}
