import { expect, test } from 'vitest';
import { Raksha } from '../raksha.js';
import { trustLevelOf } from './trust-policy.js';

const PATTERN = 'https://*.acme.example/*';

test.each([
  ['https://docs.acme.example/a', 'allow', 'trusted'],
  ['https://other.example/.acme.example/', 'deny', 'standard'],
  ['https://other.example?.acme.example/', 'deny', 'standard'],
  ['https://other.example#.acme.example/', 'deny', 'standard'],
])('a wildcard in a host stays in the host: %s', (url, action, level) => {
  const rules = [{ tool: 'get', arguments: { url: PATTERN }, action: 'allow' as const }];
  const raksha = new Raksha({ toolCalls: { rules, defaultAction: 'deny' } });
  expect(raksha.checkToolCall({ tool: 'get', arguments: { url } }).action).toBe(action);
  expect(trustLevelOf([{ source: PATTERN, level: 'trusted' }], { source: url })).toBe(level);
});

test('a domain covers a URL that has no scheme', () => {
  expect(trustLevelOf([{ domain: 'bad.example', level: 'blocked' }], { source: '//bad.example/a' })).toBe(
    'blocked',
  );
});
