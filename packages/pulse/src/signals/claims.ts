import { fingerprint } from '@ojas/core';
import { PRINT_MASK } from './call-print.js';

const MAX_CLAIMS = 4;
const OPENING_CHARS = 600;
const SENTENCE_END = /(?<=[.!?])\s|\n/;
const NEGATION = /\b(?:not|no|never|cannot)\b|n['’]t\b/g;
/** Dropped so that "the file exists" and "the file does not exist" leave the same words. */
const FILLER = /^\W{0,3}(?:yes|no|actually|sorry),|\b(?:a|an|the|any|do|does|did)\b|(?<=\w\w)e?s\b/g;

function claimOf(sentence: string): number | undefined {
  const plain = sentence
    .toLowerCase()
    .replace(/\bcan(?:not|['’]t)/g, 'can not')
    .replace(/\bwon['’]t/g, 'will not')
    .replace(/n['’]t\b/g, ' not')
    .replace(FILLER, '');
  const words = plain.replace(NEGATION, '').match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.length < 2 || words.length > 16) return undefined;
  const print = 1 + (fingerprint(words.map((word) => word.replace(/e$/, '')).join(' ')) & (PRINT_MASK >> 1));
  return (plain.match(NEGATION)?.length ?? 0) % 2 === 0 ? print : -print;
}

/** Prints of a reply's opening statements. A statement and its negation differ only in sign. */
export function readClaims(reply: string): number[] | undefined {
  const claims = reply
    .slice(0, OPENING_CHARS)
    .split(SENTENCE_END, MAX_CLAIMS)
    .filter((sentence) => !sentence.endsWith('?'))
    .map(claimOf)
    .filter((claim) => claim !== undefined);
  return claims.length > 0 ? claims : undefined;
}
