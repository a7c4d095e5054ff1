import type { Detector } from './detector.js';
import { atLeast } from './issued-keys.js';

export const SECRET_NAME =
  'pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|secret|private|account|auth|signing|encryption|master)[_ -]?key';
/** A quote may be escaped, as it is in JSON inside JSON. */
const QUOTE = String.raw`\\{0,3}["']`;
export const ASSIGNS = String.raw`(?:${QUOTE})?[ \t]{0,8}(?:=>|:=|[:=])`;
const QUOTED_VALUE = String.raw`(?<=["'])[^\s"'\\][^\r\n"'\\]{5,255}(?=${QUOTE})`;
const BARE_VALUE = atLeast(6, String.raw`^\s"'\x60\\,;&)}`);

/** Names that end like a secret's, and hold a cursor or a tokeniser's symbol. */
const HARMLESS_NAME =
  /(?:page|next|continuation|cursor|sync|pagination|idempotency|cancel(?:lation)?|[be]os|pad|unk)[_-]?$/i;
const PLACEHOLDER =
  /^[<{[(]|^\$(?:[{(]|[a-z_]+$)|^%[(\w]+[%)]|^(.)\1*$|\.\.\.|…|\*\*\*|xxxx|your[_ -]|example|placeholder|redacted/i;
/** `process.env.TOKEN`, `getToken()`, `/run/secrets/token`: these say where a secret is. */
const REFERENCE =
  /^[a-z_$][\w$]{0,24}(?:\??\.[a-z_$][\w$]{0,31}){1,6}!?$|^[\w.]{1,64}[([<]|^[~.]{0,2}\/[a-z.]{1,16}\/|^[a-z]{2,8}:\/\//i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

function isSecret(value: string, { groups = {}, index, input }: RegExpExecArray): boolean {
  if (isPlaceholder(value) || HARMLESS_NAME.test(input.slice(Math.max(0, index - 16), index))) return false;
  const isPassword = /^p(?:ass|wd)/i.test(groups.name ?? '');
  if (isPassword && groups.quote) return !/^(?:password|required|string)$|^password |^\//i.test(value);
  if (REFERENCE.test(value)) return false;
  // Unquoted letters are a type or a variable, as in `password: string`.
  if (isPassword) return /[^A-Za-z_.:-]/.test(value);
  if (/\d/.test(value)) return value.length >= 12 && /[A-Za-z]/.test(value);
  return value.length >= 32 && !/[\s_-]/.test(value);
}

/** A value that only its name gives away: `password=…`, `"apiKey": "…"`. */
export const ASSIGNED_SECRET: Detector = {
  rule: 'credential',
  description: 'a password or key',
  pattern: new RegExp(
    String.raw`(?<name>${SECRET_NAME})${ASSIGNS}[ \t]{0,8}(?<quote>${QUOTE})?(?<value>${QUOTED_VALUE}|${BARE_VALUE})`,
    'gi',
  ),
  accept: isSecret,
};
