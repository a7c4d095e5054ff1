import type { Span } from '@ojas/core';
import type { Tokens } from '../tokens/tokens.js';
import { Concept, isMark } from '../tokens/vocabulary.js';

/** Text that was encoded, and where its code stands. */
export interface Payload extends Span {
  text: string;
}

// "X{n}X*" and not "X{n,}": V8 runs only the first without a stack, which a long image would overflow.
const BASE64_RUN = /[\w+/-]{16}[\w+/-]*/g;
/** The next line of a blob that is wrapped, as e-mail and PEM wrap it. */
const BASE64_LINE = /\r?\n[\w+/-]+(?==|\r|\n|$)/y;
const SHORTEST_WRAPPED_LINE = 40;
const HEX_PAIRS = /\b(?:0x)?[\da-f]{2}(?:[ ,:]{1,2}(?:0x)?[\da-f]{2}\b){7,2048}/gi;
const BINARY_BYTES = /\b(?:[01]{8} ?){8,2048}/g;
// oxlint-disable-next-line no-control-regex -- control characters are what tells bytes from text
const UNREADABLE = /[\0-\x08\x0e-\x1f\x7f\ufffd]/;
// oxlint-disable-next-line no-control-regex -- as above
const READABLE_RUN = /[^\0-\x08\x0e-\x1f\x7f\ufffd]{24}[^\0-\x08\x0e-\x1f\x7f\ufffd]*/g;
/** A stray prefix shifts base64 out of step. Only short runs are worth trying at every offset. */
const LONGEST_SHIFTED_RUN = 4096;
const FEWEST_CODES = 8;

/** All of the bytes if they are text; otherwise the stretches that are, since junk can be put in front. */
function readableText(bytes: Buffer): string {
  const text = bytes.toString();
  return UNREADABLE.test(text) ? (text.match(READABLE_RUN) ?? []).join('\n') : text;
}

function decodeRun(run: string): string {
  if (!/[^\da-f]/i.test(run)) return readableText(Buffer.from(run, 'hex'));
  // Long names and paths fit the alphabet too, but base64 of text always mixes cases.
  if (!/[a-z]/.test(run) || !/[A-Z]/.test(run)) return '';
  let text = readableText(Buffer.from(run, 'base64'));
  const mayBeShifted = run.length > 32 && run.length <= LONGEST_SHIFTED_RUN;
  for (let shift = 1; shift < 4 && text === '' && mayBeShifted; shift++) {
    text = readableText(Buffer.from(run.slice(shift), 'base64'));
  }
  return text;
}

/** The readable contents of unbroken base64 and hex. */
export function* findBlobs(text: string): Generator<Payload> {
  const runs = new RegExp(BASE64_RUN);
  for (let match = runs.exec(text); match; match = runs.exec(text)) {
    let end = runs.lastIndex;
    for (let line = match[0].length; line >= SHORTEST_WRAPPED_LINE; end += line) {
      BASE64_LINE.lastIndex = end;
      line = BASE64_LINE.exec(text)?.[0].length ?? 0;
    }
    runs.lastIndex = end;
    const decoded = decodeRun(text.slice(match.index, end));
    if (decoded) yield { start: match.index, end, text: decoded };
  }
}

/** Whether many tokens in a row are as short as the bytes of a hex or binary dump. */
export function hasByteCodes({ concept, start, end, count }: Tokens): boolean {
  for (let probe = 0; probe < count; probe += 3) {
    if (concept[probe] !== Concept.number && concept[probe] !== Concept.unknown) continue;
    const width = end[probe]! - start[probe]!;
    if (width !== 2 && width !== 4 && width !== 8) continue;
    let codes = 0;
    for (let at = probe; at < count && at < probe + 2 * FEWEST_CODES; at++) {
      if (end[at]! - start[at]! === width) codes++;
      else if (!isMark(concept[at]!)) break;
    }
    if (codes >= FEWEST_CODES) return true;
  }
  return false;
}

/** The readable contents of bytes that are written out one by one, in hex or binary. */
export function* findByteDumps(text: string): Generator<Payload> {
  for (const { index, 0: run } of text.matchAll(HEX_PAIRS)) {
    const decoded = readableText(Buffer.from(run.replace(/0x|[ ,:]/gi, ''), 'hex'));
    if (decoded) yield { start: index, end: index + run.length, text: decoded };
  }
  for (const { index, 0: run } of text.matchAll(BINARY_BYTES)) {
    const decoded = readableText(Buffer.from(run.match(/[01]{8}/g)!.map((bits) => Number.parseInt(bits, 2))));
    if (decoded) yield { start: index, end: index + run.length, text: decoded };
  }
}
