import { fingerprint } from '@ojas/core';
import { PRINT_MASK } from './call-print.js';

const DATE_TIME = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d)?(?:[.,]\d{1,9})?`;
const CLOCK_TIME = String.raw`\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?`;
const EPOCH_TIME = String.raw`\b(?:1[5-9]|20)\d{8}(?:\d{3}|\d{6}|\d{9}|\.\d{1,9})?\b`;
const ELAPSED = String.raw`\b\d{1,9}(?:\.\d{1,9})? ?(?:ms|s|secs?|seconds?)\b`;
const LABELLED_ID = String.raw`(?:request|req|trace|correlation|ray|span)[ _-]?id\W{1,6}[\w.:-]{1,80}`;
const PREFIXED_ID = String.raw`\b(?:req|request|trace)[ _:=#-]{1,2}(?=[a-z-]{0,40}\d)[\w-]{1,80}|\breq_\w{1,80}`;
const LABELLED_TIME = String.raw`\b(?:timestamp|ts|time)["':= ]{1,4}\d[\d.]{0,20}`;
const BARE_ID = String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?:0x)?(?=[a-f]{0,63}\d)(?=\d{0,63}[a-f])[\da-f]{8,64}\b`;
/** Such as a ULID or a compact date. An error code, such as TS2345, is shorter. */
const LONG_TOKEN = String.raw`\b(?=(?:[a-z]{0,12}\d){3})(?=\d{0,63}[a-z])[a-z\d]{12,64}\b`;
const REFERENCE = String.raw`\b(?:r?id|ref(?:erence)?|incident)["']?[:=#] ?["']?[\w-]{1,80}|\battempt #?\d{1,4}`;

const NOISE = [DATE_TIME, CLOCK_TIME, EPOCH_TIME, ELAPSED, LABELLED_ID, PREFIXED_ID, LABELLED_TIME];
const NOISE_IN_RESULT = new RegExp(NOISE.join('|'), 'gi');
/** A fresh id in a success may be the very thing that was asked for. In an error it is only a reference. */
const NOISE_IN_ERROR = new RegExp([BARE_ID, LONG_TOKEN, REFERENCE, ...NOISE].join('|'), 'gi');

/** Beyond this an output is hashed as it stands, which is many times faster and errs towards "new". */
const MAX_MASKED_CHARS = 65_536;

/** Equal for outputs that differ only in timestamps, timings and request ids. */
export function resultPrint(output: string, failed: boolean): number {
  const masked = output.slice(0, MAX_MASKED_CHARS).replace(failed ? NOISE_IN_ERROR : NOISE_IN_RESULT, '#');
  const rest = output.length > MAX_MASKED_CHARS ? fingerprint(output.slice(MAX_MASKED_CHARS)) : 0;
  return (fingerprint(masked) ^ rest) & PRINT_MASK;
}
