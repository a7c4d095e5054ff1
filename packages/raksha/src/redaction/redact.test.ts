import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GITHUB_TOKEN } from '../raksha.fixture.js';
import { redact } from './redact.js';

const BODY = 'q7Rt2Lm9Xc4Vb8Nk3Hj6Gd1Fs5Wz0Yp8Ue2Ia7Ob4';
const BEGIN = `-----BEGIN RSA PRIV${'ATE'} KEY-----`;
const END = BEGIN.replace('BEGIN', 'END');

const KEYS = [
  ['aws_access_key', `AK${'IA'}Q7RT2LM9XC4VB8NK`],
  ['github_token', GITHUB_TOKEN],
  ['github_token', `github_${'pat'}_${BODY}`],
  ['gitlab_token', `gl${'pat'}-${BODY}`],
  ['slack_token', `xo${'xb'}-1234-${BODY}`],
  ['stripe_key', `sk_${'live'}_${BODY}`],
  ['google_credential', `AI${'za'}${BODY}`],
  ['registry_token', `np${'m_'}${BODY}`],
  ['sendgrid_key', `S${'G.'}${BODY.slice(0, 22)}.${BODY}`],
  ['api_key', `s${'k-'}${BODY}`],
  ['api_key', `sk-${'ant'}-api03-${BODY}`],
  ['jwt', `ey${'J'}${BODY}.ey${'J'}${BODY}.${BODY}`],
  ['private_key', `${BEGIN}\n${BODY}\n${BODY}==\n${END}`],
] as const;

describe('secrets', () => {
  test.each(KEYS)('%s is replaced, and its span points at it', (rule, key) => {
    for (const before of ['', 'Use ', '{"log":"line\\n', '?q=a%20']) {
      const { text, findings } = redact(`${before}${key}", then go.`, false);
      expect(text).toBe(`${before}[REDACTED:${rule}]", then go.`);
      expect(findings).toMatchObject([
        { rule, span: { start: before.length, end: before.length + key.length } },
      ]);
    }
  });

  test.each([
    ['postgres://app:', 's3cr3t', '@db.example/app'],
    ['Authorization: Bearer ', BODY, ''],
    ['{"Authorization":"Basic ', 'YW5uOmh1bnRlcjI=', '"}'],
    ['DB_PASSWORD=', '$uper$ecret9', '\nPORT=1'],
    ['{"password": "', 'correct horse battery', '"}'],
    ['{\\"apiKey\\":\\"', BODY, '\\"}'],
    ['aws_secret_access_key = ', `${BODY}/+x`, ''],
    ['https://a.example/?access_token=', BODY, '&page=2'],
    ['https://hooks.slack.com/services/', `T01/B02/${BODY}`, ''],
    ['postgres://app:', 'p@ssw0rd', '@db.example/app'],
    ['DB_PASS=', 'hunter2xyz', ''],
    ['POSTGRES_PASSWORD: ', 'correcthorse', '\n'],
    ['DB_PASSWORD=', 'Tr0ub4dor&3,x', ''],
    ['SECRET_KEY_BASE=', BODY, ''],
    ['MAPS_KEY=', BODY, ''],
    ['Cookie: session=', BODY, '; theme=dark'],
    ['https://a.example/c?sv=1&sig=', `${BODY}%3D`, ''],
    ['{"name":"API_KEY","value":"', BODY, '"}'],
    ['- name: API_KEY\n  value: ', BODY, ''],
    ['{"password":"', 'pa\'ss\\"word', '","user":"ann"}'],
    ['mysql --password ', 'hunter2xyz', ' -u root'],
    ['curl -s -u admin:', 'hunter2xyz', ' https://a.example'],
    ['<password>', 'correcthorse', '</password>'],
    ['**Password:** ', 'hunter2xyz', ''],
    ['password: `', 'hunter2xyz', '`'],
    ['My password is ', 'hunter2xyz', '.'],
    ['The API key is ', BODY, ', so keep it safe.'],
  ])('after %s only the value goes', (before, value, after) => {
    expect(redact(before + value + after, false).text.replace(/\[REDACTED:\w+]/, '#')).toBe(
      `${before}#${after}`,
    );
  });

  test.each([
    `${BEGIN}\n${BODY}\n${BODY}…`,
    `{"key":"${BEGIN}\\n${BODY}\\n${BODY}`,
    `${BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A\n\n${BODY}`,
    `"${BEGIN}\\n" +\n"${BODY}\\n" +\n"${BODY}\\n" +\n"${END}"`,
  ])('a private key that is cut off or quoted leaves nothing: %#', (text) => {
    expect(redact(text, false).text).not.toContain(BODY.slice(0, 8));
  });

  test('a secret of many megabytes does not overflow the matcher', () => {
    for (const prefix of [
      'password=1',
      'DB_PASS=1',
      '--token 1',
      'token is 1',
      `${BEGIN}\n`,
      'Bearer 1',
      'sk-',
    ]) {
      expect(redact(prefix + 'a'.repeat(2 ** 24), false).text.length).toBeLessThan(50);
    }
  });

  test('redacting twice changes nothing more', () => {
    const piece = fc.constantFrom(
      ...KEYS.map(([, key]) => key),
      'token=',
      'password: ',
      'Bearer',
      'x://a:b1@c',
      'ann@a.example',
      'and',
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const once = redact(pieces.join(' '), true).text;
        expect(once).not.toContain(BODY);
        expect(redact(once, true).text).toBe(once);
      }),
      { seed: 1 },
    );
  });
});

test.each([
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8\nAuthor: A <a@a.example>\nDate:   Sat Aug 16 10:00:00 2025 +0200',
  '{"created":1755302400}',
  '123e4567-e89b-12d3-a456-426614174000',
  'task-1234567890123456789012345 and sk-learn-compatible-estimators-guide',
  `{"max_tokens": 4096, "token": 1234567890123, "nextPageToken": "${BODY}"}`,
  'password: string; const token = getToken2FromStore(); secret = process.env.SECRET_V2',
  `API_KEY=\${API_KEY_2024} password=<password> api_key="your-api-key-123" PWD=/home/ann/app2`,
  'The bearer of bad news; https://a.example:8080/@ann',
  `A key file opens with ${BEGIN} and closes with ${END}.`,
  'if (password===other1) retry(); Bearer authenticationScheme; Password:密码不能为空请重试',
  'token: 2025-01-15T10:00:00Z token=0x0123456789abcdef0123456789ABCDEF01234567',
  `PUBLIC_KEY=${BODY} cache_key=${BODY} session_id: 123e4567-e89b-12d3-a456-426614174000`,
  'PASSWORD: string; DB_PASSWORD=$DB_PASSWORD DB_PASSWORD: DEFAULT_PASSWORD',
  'The password is case-sensitive. The password is base64-encoded. The token is invalid.',
  'docker run -u 1000:100000 app --password --verbose2; --token TOKEN_FILE',
])('leaves alone: %s', (text) => {
  expect(redact(text, false)).toEqual({ text, findings: [] });
});

describe('personal data', () => {
  test.each([
    ['email', 'ann.lee+work@mail.acme.example'],
    ['card_number', '4111 1111 1111 1111'],
    ['iban', 'GB82 WEST 1234 5698 7654 32'],
    ['us_ssn', '123-45-6789'],
    ['phone', '+44 20 7946 0958'],
    ['phone', '(202) 555-0143'],
  ])('%s goes only on request', (rule, value) => {
    expect(redact(`It is ${value}.`, true).text).toBe(`It is [REDACTED:${rule}].`);
    expect(redact(`It is ${value}.`, false).findings).toEqual([]);
  });

  test.each([
    '{"created":1755302400}',
    '4111 1111 1111 1112',
    '2025-08-16 10:00:00 +0200',
    'zod@4.6.7 git@host.example:a logo@2x.png',
  ])('leaves alone: %s', (text) => expect(redact(text, true).findings).toEqual([]));
});
