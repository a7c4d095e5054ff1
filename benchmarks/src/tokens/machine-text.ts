import { pick, type Random } from '@ojas/core';

const RUN_CHARACTERS = ' \n\t-=*#._/─━0AXabcdefghijklmnopqrstuvwxyz'.split('');
const HEX = '0123456789abcdef'.split('');

function repeat(count: number, make: () => string): string[] {
  return Array.from({ length: count }, make);
}

function between(low: number, high: number, random: Random): number {
  return low + Math.floor(random() * (high - low));
}

const hex = (length: number, random: Random): string => repeat(length, () => pick(HEX, random)).join('');
const uuid = (random: Random): string => [8, 4, 4, 4, 12].map((length) => hex(length, random)).join('-');

export function uuidJson(random: Random): string {
  const rows = Array.from({ length: between(2, 12, random) }, () => ({
    id: uuid(random),
    [pick(['ownerId', 'parent_id', 'requestId', 'trace'], random)]: uuid(random),
    [pick(['sha', 'etag', 'digest'], random)]: hex(pick([8, 32, 40], random), random),
    created: new Date(between(1.5e12, 1.8e12, random)).toISOString(),
  }));
  return JSON.stringify(rows, null, pick([0, 2], random));
}

export function base64(random: Random): string {
  const bytes = Array.from({ length: between(100, 600, random) }, () => between(0, 256, random));
  return Buffer.from(bytes).toString('base64');
}

/** Short words of random characters from one range of code points. */
export function randomWords(from: number, to: number, random: Random): string {
  const character = (): string => String.fromCodePoint(between(from, to, random));
  return repeat(40, () => repeat(between(1, 9, random), character).join('')).join(' ');
}

/** Rules, padding and other long runs of one character. */
export function runs(random: Random): string {
  return repeat(4, () => pick(RUN_CHARACTERS, random).repeat(between(10, 200, random))).join('\n');
}
