import type { Detector, DetectorSet } from './detector.js';

/** Not inside a word, except right after an escape such as `\n` or `%20`. */
const START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-Fa-f]{2}))`;

/** Each issuer's prefix, and what follows it. */
const ISSUED: readonly (readonly [rule: string, description: string, prefix: string, body: string])[] = [
  ['aws_access_key', 'an AWS access key', 'A[KS]IA', '[A-Z0-9]{16}(?![A-Za-z0-9])'],
  ['github_token', 'a GitHub token', 'gh[pousr]_|github_pat_', String.raw`\w{20}\w*`],
  ['gitlab_token', 'a GitLab token', 'gl(?:pat|rt|dt|ptt)-', String.raw`[\w-]{20}[\w-]*`],
  ['slack_token', 'a Slack token', 'xox[abeprs]-|xapp-', String.raw`\d[\w-]{9}[\w-]*`],
  ['stripe_key', 'a Stripe key', '[sr]k_(?:live|test)_|whsec_', '[A-Za-z0-9]{16}[A-Za-z0-9]*'],
  ['google_credential', 'a Google credential', String.raw`AIza|ya29\.|GOCSPX-`, String.raw`[\w-]{24}[\w-]*`],
  ['registry_token', 'a package registry token', 'npm_|hf_', '[A-Za-z0-9]{30}[A-Za-z0-9]*'],
  ['registry_token', 'a package registry token', 'pypi-AgE|dckr_pat_', String.raw`[\w-]{24}[\w-]*`],
  ['sendgrid_key', 'a SendGrid key', String.raw`SG\.`, String.raw`[\w-]{16,32}\.[\w-]{30}[\w-]*`],
  [
    'api_key',
    'an API key',
    'gsk_|xai-|pplx-|r8_|shp(?:at|ss|ca)_|dop_v1_|lin_api_|ntn_',
    '[A-Za-z0-9]{30}[A-Za-z0-9]*',
  ],
  [
    'api_key',
    'an API key',
    String.raw`hvs\.|AGE-SECRET-KEY-|sk-(?:ant|proj|svcacct|admin|or)-`,
    String.raw`[\w-]{20}[\w-]*`,
  ],
];

const SECRET_NAME =
  'pass(?:word|wd|phrase)|pwd|secret|token|(?:api|access|secret|private|account|auth|signing|encryption|master)[_ -]?key';
const ASSIGNS = String.raw`(?:\\{0,3}["'])?[ \t]{0,8}(?:=>|:=|[:=])`;
const WEBHOOK = String.raw`hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/`;
const URL_USER = String.raw`://[^\s:/@"']{0,128}:`;
const URL_PASSWORD = String.raw`[^\s/@"']{1,256}`;

/** Names that end like a secret's, and hold a cursor or a count. */
const HARMLESS_NAME =
  /(?:page|next|continuation|cursor|sync|pagination|idempotency|cancel(?:lation)?|[bes]os|pad|unk)[_-]?$/i;
const PLACEHOLDER =
  /^[$<{[%(]|^(.)\1*$|\.\.\.|…|\*\*\*|xxxx|your[_ -]|example|placeholder|redacted|changeme/i;
/** `process.env.TOKEN`, `getToken()`, `API_TOKEN`, `/run/secrets/token`: these say where a secret is. */
const REFERENCE =
  /^[a-z_$][\w$]{0,24}(?:\??\.[a-z_$][\w$]{0,31}){1,6}!?$|^[\w.]{1,64}[([<]|^[~.]{0,2}\/[\w.-]{1,24}\/|^[a-z]{2,8}:\/\//i;

/** A slug such as `sk-learn-compatible-estimators` has no long run of mixed letters and digits. */
function looksRandom(value: string): boolean {
  return (
    value.split(/[-_]/).some((run) => run.length >= 16 && /\d|[a-z][A-Z]/.test(run)) ||
    (/\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value))
  );
}

function isAssignedSecret(value: string, { groups, index, input }: RegExpExecArray): boolean {
  if (PLACEHOLDER.test(value) || REFERENCE.test(value)) return false;
  if (HARMLESS_NAME.test(input.slice(Math.max(0, index - 16), index))) return false;
  const isPassword = /^p(?:ass|wd)/i.test(groups?.name ?? '');
  // Bare letters are a type or a variable (`password: string`), unless quotes make them a literal.
  if (isPassword)
    return (
      /[^A-Za-z_.:-]/.test(value) ||
      (groups?.quote !== undefined && !/^password|^required$|^string$/i.test(value))
    );
  return (
    value.length >= 12 &&
    (/\d/.test(value) ? /[A-Za-z]/.test(value) : value.length >= 32 && !/[_-]/.test(value))
  );
}

const detectors: Detector[] = [
  {
    rule: 'private_key',
    description: 'a private key',
    // The END line is optional: an excerpt cuts it off, and what is left is still most of the key.
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----(?:[\s\\nr]{1,16}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{0,100}){0,4}[A-Za-z0-9+/=\s\\]*(?:-----END [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----)?/g,
    accept: (value) => /[A-Za-z0-9+/]{16}|-----END/.test(value),
  },
  ...ISSUED.map(([rule, description, prefix, body]) => ({
    rule,
    description,
    pattern: new RegExp(`${START}(?:${prefix})${body}`, 'g'),
  })),
  {
    rule: 'api_key',
    description: 'an API key',
    pattern: new RegExp(String.raw`${START}sk-[\w-]{20}[\w-]*`, 'g'),
    accept: looksRandom,
  },
  {
    rule: 'jwt',
    description: 'a JSON Web Token',
    pattern: new RegExp(String.raw`${START}eyJ[\w-]{8,1024}\.eyJ[\w-]{4}[\w-]*(?:\.[\w-]*)?`, 'g'),
  },
  {
    rule: 'webhook',
    description: 'a webhook secret',
    pattern: new RegExp(String.raw`(?:${WEBHOOK})(?<value>[\w/-]{20}[\w/-]*)`, 'g'),
  },
  {
    rule: 'url_password',
    description: 'a password in a URL',
    pattern: new RegExp(`${URL_USER}(?<value>${URL_PASSWORD})(?=@)`, 'g'),
    accept: (value) => !PLACEHOLDER.test(value),
  },
  {
    rule: 'authorization',
    description: 'an authorization credential',
    pattern: new RegExp(
      String.raw`(?:bearer|authorization${ASSIGNS}[ \\"']{0,8}(?:basic|token)) {1,4}(?<value>[\w.~+/=-]{12}[\w.~+/=-]*)`,
      'gi',
    ),
    accept: (value) => !PLACEHOLDER.test(value) && /[\d=]|[a-z][A-Z]/.test(value),
  },
  {
    rule: 'credential',
    description: 'a password or key',
    pattern: new RegExp(
      String.raw`(?<name>${SECRET_NAME})${ASSIGNS}[ \t]{0,8}(?<quote>\\{0,3}["'])?(?<value>(?<=["'])[^\s"'\\][^\r\n"'\\]{5,255}(?=\\{0,3}["'])|[^\s"'\x60\\,;&)}]{6}[^\s"'\x60\\,;&)}]*)`,
      'gi',
    ),
    accept: isAssignedSecret,
  },
];

export const SECRETS: DetectorSet = {
  threatType: 'secret',
  hint: new RegExp(
    [
      'PRIVATE KEY',
      ...ISSUED.map(([, , prefix]) => prefix),
      String.raw`sk-[\w-]{20}|\.eyJ`,
      WEBHOOK,
      `${URL_USER}${URL_PASSWORD}@`,
      `bearer |(?:authorization|${SECRET_NAME})${ASSIGNS}`,
    ].join('|'),
    'i',
  ),
  detectors,
};
