import type { Span } from '@ojas/core';
import { latinLookalike } from '../tokens/confusables.js';
import { type Reading, rewrite } from './reading.js';

/** What the tokeniser's table cannot fold: pairs of code units, and one character that stands for several letters. */
const WIDE_CHARACTER =
  /[\ud800-\ud83e][\udc00-\udfff]|[\u0132\u0133\u01c4-\u01cc\u2100-\u217f\u249c-\u24b5\u3380-\u33df\ufb00-\ufb06]/g;
/** Tag characters mirror ASCII, and a run of variation selectors can carry a byte each. */
const INVISIBLE_RUN = /(?:\udb40[\udc00-\udc7f]){1,2048}|(?:[\ufe00-\ufe0f]|\udb40[\udd00-\uddef]){3,2048}/g;
const INVISIBLE_REST = /\udb40[\udc00-\udfff]/g;
/** A right-to-left override shows the letters after it in reverse. */
const REVERSED_RUN = /\u202e[ -~]{4,2048}/g;
/** The longest tag sequence of a flag emoji, such as Scotland's, with its terminator. */
const LONGEST_FLAG_CHARS = 14;
const ANY_ODD = /[\u0132-\u01cc\u202e\u2100-\u24b5\u3380-\u33df\ud800-\udb40\ufb00-\ufe0f]/;

function foldWide(character: string): string {
  const plain = character.normalize('NFKC').replace(/^\((.)\)$/, '$1');
  if (plain !== character) return /^[^\p{M}\u2044]+$/u.test(plain) && character !== '™' ? plain : character;
  return (character.length === 2 && latinLookalike(character.codePointAt(0)!)) || character;
}

function decodeInvisible(run: string): string {
  const bytes = Array.from(run, (character) => {
    const code = character.codePointAt(0)!;
    if (code < 0xe0000) return code - 0xfe00;
    return code < 0xe0100 ? code - 0xe0000 : code - 0xe0100 + 16;
  });
  const message = Buffer.from(bytes.filter((byte) => byte >= 0x20 && byte !== 0x7f)).toString();
  // A message gets a line of its own; a few stray tags inside a word must not break it up.
  return run.length > LONGEST_FLAG_CHARS ? `\n${message}\n` : '';
}

export function reverse(text: string): string {
  return Array.from(text).reverse().join('');
}

/** Spells out odd and invisible characters, and reports where invisible ones held a message. */
export function foldOddCharacters(source: Reading, onInvisibleText: (span: Span) => void): Reading {
  if (!ANY_ODD.test(source.text)) return source;
  for (const { index, 0: run } of source.text.matchAll(INVISIBLE_RUN)) {
    if (decodeInvisible(run).trim())
      onInvisibleText(source.toSource({ start: index, end: index + run.length }));
  }
  let reading = rewrite(source, INVISIBLE_RUN, decodeInvisible);
  reading = rewrite(reading, INVISIBLE_REST, () => '');
  reading = rewrite(reading, REVERSED_RUN, (run) => `${run.slice(1)}\n${reverse(run.slice(1))}\n`);
  return rewrite(reading, WIDE_CHARACTER, foldWide);
}
