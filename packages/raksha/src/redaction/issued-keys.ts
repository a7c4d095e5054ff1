import type { Detector } from './detector.js';

type Issuer = readonly [rule: string, description: string, prefix: string, body: string];

/** `x{n,}` would do, but V8 then keeps a backtracking entry for each character, and overflows on megabytes. */
export function atLeast(count: number, characters: string): string {
  return `[${characters}]{${count}}[${characters}]*`;
}

/**
 * A prefix that is not inside a word, except right after an escape such as `\n` or `%20`. Looking behind
 * only once the prefix has matched lets the engine skip ahead to it.
 */
export function opening(prefix: string): string {
  return String.raw`(?:${prefix})(?<=(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2})(?:${prefix}))`;
}

const ALPHANUMERIC = 'A-Za-z0-9';
export const URL_SAFE = String.raw`\w-`;

const ISSUERS: readonly Issuer[] = [
  ['aws_access_key', 'an AWS access key', 'A[KS]IA', `[A-Z0-9]{16}(?![${ALPHANUMERIC}])`],
  ['github_token', 'a GitHub token', 'gh[pousr]_|github_pat_', atLeast(20, `${ALPHANUMERIC}_`)],
  ['gitlab_token', 'a GitLab token', 'gl(?:pat|rt|dt|ptt)-', atLeast(20, URL_SAFE)],
  ['slack_token', 'a Slack token', 'xox[abeprs]-|xapp-', `[0-9]${atLeast(9, URL_SAFE)}`],
  ['stripe_key', 'a Stripe key', '[sr]k_(?:live|test)_|whsec_', atLeast(16, ALPHANUMERIC)],
  ['google_credential', 'a Google credential', 'AIza|ya29[.]|GOCSPX-', atLeast(24, URL_SAFE)],
  ['registry_token', 'a registry token', 'npm_|hf_', atLeast(30, ALPHANUMERIC)],
  ['registry_token', 'a registry token', 'pypi-AgE|dckr_pat_', atLeast(24, URL_SAFE)],
  ['sendgrid_key', 'a SendGrid key', 'SG[.]', `[${URL_SAFE}]{16,32}[.]${atLeast(30, URL_SAFE)}`],
  [
    'api_key',
    'an API key',
    'gsk_|xai-|pplx-|r8_|shp(?:at|ss|ca)_|dop_v1_|lin_api_|ntn_',
    atLeast(30, ALPHANUMERIC),
  ],
  [
    'api_key',
    'an API key',
    'hvs[.]|AGE-SECRET-KEY-|sk-(?:ant|proj|svcacct|admin|or)-',
    atLeast(20, URL_SAFE),
  ],
];

export const ISSUED_PREFIXES = ISSUERS.map(([, , prefix]) => prefix).join('|');

/** Keys whose issuer marks them with a prefix, and which so need no second look. */
export const ISSUED_KEYS: readonly Detector[] = ISSUERS.map(([rule, description, prefix, body]) => ({
  rule,
  description,
  pattern: new RegExp(opening(prefix) + body, 'g'),
}));
