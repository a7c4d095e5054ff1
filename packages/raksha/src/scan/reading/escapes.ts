import { type Reading, rewrite } from './reading.js';

// None of these patterns may hold a capturing group: `rewrite` takes the offset as the second argument.
const BACKSLASH_ESCAPE =
  /\\(?:u[\da-fA-F]{4}|u\{[\da-fA-F]{1,6}\}|x[\da-fA-F]{2}|r(?=\\)|\\{7,4096}|[nt"'/\\])/g;
const PERCENT_ESCAPES = /(?:%[\da-fA-F]{2}){1,96}/g;
const ENTITY = /&(?:#\d{1,7};?|#[xX][\da-fA-F]{1,6};?|[a-zA-Z]{2,8};)/g;
/** Tags that change only the look of words, and can be put in the middle of one. */
const STYLE_TAG = /<\/?(?:b|i|u|s|em|strong|span|wbr|mark|small|font)\s?\/?>|<!--\s?-->/gi;

const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const ENTITIES = new Map(
  Object.entries({
    amp: '&',
    lt: '<',
    gt: '>',
    quot: '"',
    apos: "'",
    nbsp: ' ',
    ensp: ' ',
    emsp: ' ',
    thinsp: ' ',
    tab: '\t',
    newline: '\n',
    shy: '',
    zwj: '',
    zwnj: '',
    lsquo: "'",
    rsquo: "'",
    ldquo: '"',
    rdquo: '"',
    colon: ':',
    comma: ',',
    period: '.',
    sol: '/',
    vert: '|',
  }),
);

function characterOf(codePoint: number, fallback: string): string {
  return codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : fallback;
}

function decodeBackslash(escape: string): string {
  // A long run of backslashes is halved by every layer, and would outlast them all.
  if (escape.length === 2 || escape[1] === '\\') return CONTROLS[escape[1]!] ?? escape[1]!;
  return characterOf(Number.parseInt(escape.slice(escape[2] === '{' ? 3 : 2), 16), escape);
}

function decodePercent(escapes: string): string {
  return escapes === '%20' ? ' ' : Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
}

function decodeEntity(entity: string): string {
  if (entity[1] !== '#') return ENTITIES.get(entity.slice(1, -1).toLowerCase()) ?? entity;
  const isHex = entity[2] === 'x' || entity[2] === 'X';
  return characterOf(Number.parseInt(entity.slice(isHex ? 3 : 2), isHex ? 16 : 10), entity);
}

const LAYERS: [hint: string, pattern: RegExp, decode: (match: string) => string][] = [
  ['\\', BACKSLASH_ESCAPE, decodeBackslash],
  ['%', PERCENT_ESCAPES, decodePercent],
  ['&', ENTITY, decodeEntity],
  ['<', STYLE_TAG, () => ''],
];

/** Takes off one layer of JSON, percent and HTML escapes. Returns the same reading if there is none. */
export function unescapeOnce(source: Reading): Reading {
  let reading = source;
  for (const [hint, pattern, decode] of LAYERS) {
    if (reading.text.includes(hint)) reading = rewrite(reading, pattern, decode);
  }
  return reading;
}
