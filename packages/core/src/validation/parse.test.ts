import { expect, it } from 'vitest';
import * as z from 'zod';
import { integerIn, numberIn, parseSettings } from './index.js';

const schema = z.strictObject({
  share: numberIn(0, 1).default(0.5),
  caps: z.partialRecord(z.enum(['a', 'b']), z.number()).optional(),
  mode: z.enum(['on', 'off']).optional(),
  limits: z.strictObject({ count: integerIn(1) }).optional(),
});

it('fills in defaults', () => {
  expect(parseSettings('Thing', schema, undefined)).toEqual({ share: 0.5 });
});

it.each([
  [{ share: 2 }, 'Thing policy: share must be a finite number from 0 to 1 (got 2).'],
  [{ share: Number.NaN }, 'Thing policy: share must be a finite number from 0 to 1 (got NaN).'],
  [{ mode: 'auto' }, 'Thing policy: mode must be one of "on", "off" (got "auto").'],
  [{ limits: { count: 1.5 } }, 'Thing policy: limits.count must be a whole number of at least 1 (got 1.5).'],
  [{ shar: 1 }, 'Thing policy has no "shar"; valid names are share, caps, mode, limits.'],
  [{ caps: { c: 1 } }, 'Thing policy: caps has no "c"; valid names are a, b.'],
  [[], 'Thing policy must be of type object, with the fields share, caps, mode, limits (got an array).'],
])('says what would have been valid for %j', (input, message) => {
  expect(() => parseSettings('Thing', schema, input)).toThrow(
    expect.objectContaining({ name: 'OjasError', code: 'INVALID_SETTING', message }),
  );
});

it.each([
  [{ mode: ['sk', 'proj', 'aB3'.repeat(8)].join('-') }, '(got a string of 32 characters).'],
  [{ mode: ['postgres://me', 'pw@db/app'].join(':') }, '(got a string of 23 characters).'],
  [{ apiKey: 12_345_678 }, '(got a number).'],
  [{ headers: { cookie: 'short' } }, '(got a string of 5 characters).'],
  [{ apiKey: undefined, maxTokens: -1 }, '(got -1).'],
  [{ mode: 'repeated_failures' }, '(got "repeated_failures").'],
])('quotes no value that could be a secret: case %#', (input, ending) => {
  const withSecrets = schema.extend({
    apiKey: z.string().optional(),
    headers: z.record(z.string(), z.number()).optional(),
    maxTokens: integerIn(1).optional(),
  });
  expect(() => parseSettings('Thing', withSecrets, input)).toThrow(ending);
});
