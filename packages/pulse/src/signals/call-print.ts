import { fingerprint } from '@ojas/core';
import { effectOf } from './tool-effect.js';

/** Prints stay small integers, which are the cheapest numbers to store and to hash. */
export const PRINT_MASK = 2 ** 30 - 1;

/**
 * Only a key says that an argument is bookkeeping. A bare UUID or date in a call usually picks what the
 * call is about, and two calls that differ in one are different calls.
 */
const BOOKKEEPING_KEY =
  /\s{0,64}"(?:(?:x[_-]?)?(request|req|trace|correlation|call)[_-]?id|(timestamp|ts)|idempotency[_-]?key|nonce)"/iy;

const [QUOTE, BACKSLASH, COMMA, SPACE] = [0x22, 0x5c, 0x2c, 0x20];
const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [0x7b, 0x7d, 0x5b, 0x5d];
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Such a key can also be what a call is about: `approve_request` takes a `request_id`, and a chat message is
 * named by its `ts`. A call that worked gets the benefit of that doubt.
 */
function isBookkeeping(json: string, memberStart: number, tool: string, failed: boolean): boolean {
  BOOKKEEPING_KEY.lastIndex = memberStart;
  const match = BOOKKEEPING_KEY.exec(json);
  if (!match) return false;
  if (failed) return true;
  const [, idOf, time] = match;
  if (idOf) return !tool.toLowerCase().includes(idOf.toLowerCase());
  return !time || effectOf(tool) === 'looks';
}

function scramble(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}

/** Adds up the hashes of a JSON object's members, so that their order is lost without parsing them. */
function membersPrint(json: string, tool: string, failed: boolean): number {
  let total = 0;
  let member = FNV_OFFSET;
  let memberStart = 1;
  let depth = 0;
  let quoted = false;
  for (let index = 1; index < json.length; index++) {
    let code = json.charCodeAt(index);
    if (quoted) {
      if (code === BACKSLASH) code = -json.charCodeAt(++index);
      else if (code === QUOTE) quoted = false;
    } else if (code <= SPACE) continue;
    else if (code === QUOTE) quoted = true;
    else if (depth === 0 && (code === COMMA || code === CLOSE_BRACE)) {
      if (member !== FNV_OFFSET && !isBookkeeping(json, memberStart, tool, failed))
        total = (total + scramble(member)) | 0;
      member = FNV_OFFSET;
      memberStart = index + 1;
      continue;
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
    member = Math.imul(member ^ code, FNV_PRIME);
  }
  // Malformed JSON leaves a last member open.
  return total + scramble(member);
}

/** Equal for calls that ask the same tool for the same thing. */
export function callPrint(action: string, input: string, failed: boolean): number {
  const inputPrint =
    input.charCodeAt(0) === OPEN_BRACE ? membersPrint(input, action, failed) : fingerprint(input);
  return scramble(Math.imul(fingerprint(action), FNV_PRIME) ^ inputPrint) & PRINT_MASK;
}
