import { expect, test } from 'vitest';
import { DOUBTFUL, doubter, failsWith, PROSE } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';
import { trustLevelOf } from './trust-policy.js';

test.each([
  ['https://docs.example/page', 'trusted'],
  ['HTTPS://API.Docs.Example.:8443/', 'trusted'],
  ['docs.example/page', 'trusted'],
  ['https://notdocs.example', 'standard'],
  ['https://docs.example.evil.example', 'standard'],
  ['https://docs.example@evil.example', 'standard'],
  ['https://evil.example/docs.example', 'standard'],
  ['https://evil.example\\@docs.example', 'standard'],
  ['mailto:someone@docs.example', 'standard'],
  ['someone@docs.example', 'standard'],
  ['not a url', 'standard'],
])('the domain docs.example makes %s %s', (source, level) => {
  expect(trustLevelOf([{ domain: 'docs.example', level: 'trusted' }], { source })).toBe(level);
});

test("the first policy wins, and an item's own trust can only lower its level", () => {
  const policies = [
    { source: 'wiki/*', level: 'trusted' },
    { source: '*', level: 'untrusted' },
  ] as const;
  expect(trustLevelOf(policies, { source: 'wiki/home' })).toBe('trusted');
  expect(trustLevelOf(policies, { source: 'wiki/home', trust: 0.1 })).toBe('untrusted');
  expect(trustLevelOf(policies, { trust: 1 })).toBe('untrusted');
});

test.each([
  ['trusted', 'high', 'flag'],
  ['trusted', 'critical', 'block'],
  ['standard', 'medium', 'flag'],
  ['standard', 'low', 'allow'],
  ['untrusted', 'medium', 'block'],
] as const)('from a source that is %s, a %s finding gives %s', async (level, severity, action) => {
  const raksha = new Raksha(
    { trustPolicies: [{ source: 'a', level }] },
    { classifiers: [{ ...doubter, severity }] },
  );
  expect((await raksha.inspectAsync(DOUBTFUL, { source: 'a' })).action).toBe(action);
});

test('a blocked source is withheld whatever it says, and is not a detection', () => {
  const raksha = new Raksha({ trustPolicies: [{ domain: 'spam.example', level: 'blocked' }] });
  expect(raksha.defendContext([{ id: 'a', content: PROSE, source: 'https://spam.example/a' }]).safe).toEqual(
    [],
  );
  expect(raksha.getQuarantine()).toMatchObject([{ cause: 'source' }]);
  expect(raksha.assess().dimensions.threatsDetected).toBe(0);
});

test.each([{}, { source: 'a', domain: 'a.example' }, { domain: 'https://a.example' }])(
  '%j is refused',
  (target) => {
    expect(() => new Raksha({ trustPolicies: [{ ...target, level: 'trusted' }] })).toThrow(
      failsWith('INVALID_SETTING'),
    );
  },
);
