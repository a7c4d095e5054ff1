import type { Detector } from './detector.js';
import { atLeast } from './issued-keys.js';

const SECRET_NAME =
  'pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|secret|private|account|auth|signing|encryption|master|subscription)[_ -]?key(?:_base)?';
/** These hold other things too, so their value must look random. */
const WEAK_NAME = '_key|-key-data|auth|session|[?&]sig';
/** A quote may be escaped, as it is in JSON inside JSON. */
const QUOTE = String.raw`\\{0,3}["'\x60]`;
export const ASSIGNS = String.raw`(?:${QUOTE})?[ \t]{0,8}(?:=>|:=|[:=])`;
const QUOTED_VALUE = [
  String.raw`(?<=")[^\s"\\](?:[^\r\n"\\]|\\\\|\\"(?=\w)){5,255}(?=\\{0,3}")`,
  String.raw`(?<=')[^\s'\\][^\r\n'\\]{5,255}(?=\\{0,3}')`,
].join('|');
const BARE_VALUE = atLeast(6, String.raw`^\s"'\x60\\,;&)}`);
const WORD_VALUE = atLeast(6, String.raw`^\s"'\x60\\<`);

/** Names that end like a secret's, and hold a cursor, a tokeniser's symbol or a key that opens nothing. */
const HARMLESS_NAME =
  /(?:page|next|continuation|cursor|sync|pagination|idempotency|cancel(?:lation)?|[be]os|pad|unk|public|cache|object|partition|sort|primary|foreign)[_-]?$/i;
const PLACEHOLDER =
  /^[<{[(]|^\$(?:[{(]|[a-z_]+$)|^%[(\w]+[%)]|^(.)\1*$|\.\.\.|…|\*\*\*|xxxx|your[_ -]|example|placeholder|redacted/i;
/** `process.env.TOKEN`, `getToken()`, `/run/secrets/token`: these say where a secret is. */
const REFERENCE =
  /^[a-z_$][\w$]{0,24}(?:\??\.[a-z_$][\w$]{0,31}){1,6}!?$|^[\w.]{1,64}[([<]|^[~.]{0,2}\/[a-z.]{1,16}\/|^[a-z]{2,8}:\/\//i;
/** The rest of `==`, a time, a coin's address, or a sentence in a script that has no spaces. */
const OTHER_DATA = /^=|^\d{4}-\d\d-\d\dT|^0x[\da-f]{40}$|^[^\x21-\x7e]+$/i;
const TYPE_OR_CONSTANT =
  /^(?:[Ss]tring|[Pp]assword|boolean|number|required|optional|undefined|[A-Z_]+)[,;]?$/;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value);
}

/** Hex is mostly a digest, except in a variable such as `APP_KEY`. */
function isRandom(value: string, name: string): boolean {
  const isMixedCase = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return /[A-Za-z\d+]{20}/.test(value) && /\d/.test(value) && (isMixedCase || name === '_KEY');
}

function isSecret(value: string, { groups = {}, index, input }: RegExpExecArray): boolean {
  if (isPlaceholder(value) || HARMLESS_NAME.test(input.slice(Math.max(0, index - 16), index))) return false;
  const isPassword = /^p(?:ass|wd)/i.test(groups.name ?? '');
  if (isPassword && groups.quote) return !/^(?:password|required|string)$|^password |^\//i.test(value);
  if (REFERENCE.test(value) || OTHER_DATA.test(value)) return false;
  if (groups.weak) return isRandom(value, groups.weak);
  // Unquoted letters are a type or a variable, as in `password: string`.
  if (isPassword) return /[^A-Za-z_.:-]/.test(value);
  if (/\d/.test(value)) return value.length >= 12 && /[A-Za-z]/.test(value);
  return value.length >= 32 && !/[\s_-]/.test(value);
}

/** Prose goes on with ordinary words, as in "the password is case-sensitive" or "is 12-character". */
function isSpokenSecret(value: string, match: RegExpExecArray): boolean {
  return (
    /[A-Za-z]\d|\d[A-Za-z]|^\d+\W?$/.test(value) && !/^\w+-[a-z]+\W?$/.test(value) && isSecret(value, match)
  );
}

function isLiteral(value: string): boolean {
  return ![PLACEHOLDER, REFERENCE, OTHER_DATA, TYPE_OR_CONSTANT].some((pattern) => pattern.test(value));
}

function credential(pattern: string, accept: Detector['accept'], flags = 'gi'): Detector {
  return {
    rule: 'credential',
    description: 'a password or key',
    pattern: new RegExp(pattern, flags),
    accept,
  };
}

const NAME = `(?<name>${SECRET_NAME})`;
/** Besides a plain sign: Markdown's `**Password:**`, and a `name` field with its `value` field. */
const GIVES = String.raw`:\*\*|\*\*:|(?:${QUOTE},)?\s{1,16}(?:${QUOTE})?value${ASSIGNS}|${QUOTE},${QUOTE}value${ASSIGNS}|${ASSIGNS}`;
const VARIABLE = String.raw`(?:_PASS|PASSWORD|PASSWD)(?:=|: )`;
const CURL_USER = String.raw` (?:-u|--user) ["']?[\w.@-]{1,64}:`;

/** Matches wherever one of `ASSIGNED_SECRETS` could. */
export const ASSIGNED_HINT = `(?:${SECRET_NAME})(?:${GIVES}|>| is )|(?:${WEAK_NAME})${ASSIGNS}|--(?:[a-z]{1,16}-)?(?:${SECRET_NAME}) |${VARIABLE}|${CURL_USER}`;

/** Values that only their name gives away: `password=…`, `"apiKey": "…"`, `--token …`. */
export const ASSIGNED_SECRETS: readonly Detector[] = [
  credential(
    String.raw`(?:${NAME}(?:${GIVES})|(?<weak>${WEAK_NAME})${ASSIGNS})[ \t]{0,8}(?<quote>${QUOTE})?(?<value>${QUOTED_VALUE}|${BARE_VALUE})`,
    isSecret,
  ),
  // An environment variable's value needs no quotes, and may be letters alone or hold separators.
  credential(`${VARIABLE}(?<value>${atLeast(6, String.raw`^\s"'\x60\\;`)})`, isLiteral, 'g'),
  credential(`${NAME}>(?<=<[\\w:.-]{1,48}>)(?<value>${WORD_VALUE})(?=</)`, isLiteral),
  credential(`--(?:[a-z]{1,16}-)?${NAME} (?<quote>${QUOTE})?(?!-)(?<value>${WORD_VALUE})`, isSecret),
  credential(`${CURL_USER}(?<=curl[^\\n]{1,300})(?<value>${WORD_VALUE})`, isLiteral, 'g'),
  credential(`${NAME} is (?:now )?(?:${QUOTE})?(?<value>${WORD_VALUE})(?<![.,;])`, isSpokenSecret),
];
