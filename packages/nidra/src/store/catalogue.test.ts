import { expect, it } from 'vitest';
import { contentsOf, setUp } from '../nidra.fixture.js';

async function history(...texts: string[]): Promise<string[]> {
  const { nidra, rememberAll } = setUp();
  await rememberAll(...texts);
  return contentsOf(nidra.getMemories().filter(({ supersededBy }) => supersededBy));
}

it.each([
  ['I work at A', 'I now work at B'],
  ['I live in Paris.', "I've moved to Rome."],
  ['The user lives in Paris', 'I live in Rome'],
  ['My favourite colour is blue', 'My favourite colour is green'],
  ['The rate limit is 100 requests', 'The rate limit was raised to 500 requests'],
  ['The meeting is on Tuesday', 'The meeting is on Friday'],
  ['I use Emacs', 'I switched to Vim'],
  ['I eat meat', 'I no longer eat meat'],
  ['Ana: I work at Acme', 'Ana: I work for Globex now'],
  ['I work at Acme', 'Update: I now work at Globex'],
  ['Project Zeus: the deadline is Friday', 'Project Zeus: the deadline is Monday'],
  ['The limit is 100 requests per minute', 'The limit is 500 requests a minute'],
])('keeps %j as history after %j', async (older, newer) => {
  expect(await history(older, newer)).toEqual([older]);
});

it.each([
  ['I work at B', 'My brother works at C'],
  ['Ana: I work at Acme', 'Ben: I work at Globex'],
  ['I work at Acme', 'I also work at Globex'],
  ['I work at Acme', 'I might work at Globex'],
  ['I work at Acme', 'I used to work at Globex'],
  ['I work at Acme', 'Do I work at Globex?'],
  ['I work at Acme', 'I work at night'],
  ['I work at Acme and own a boat', 'I work at Globex'],
  ['I like tea', 'I like coffee'],
  ['I am a nurse', 'I am tired now'],
  ['I am 30 years old', 'I am 180 cm tall'],
  ['The meeting is on Tuesday', 'The meeting is at 3pm'],
  ['The staging port is 8080', 'The production port is 443'],
  ['Project Apollo: the deadline is Friday', 'Project Zeus: the deadline is Monday'],
  ['Server 1: the port is 80', 'Server 2: the port is 443'],
  ['The limit is 100 requests per minute', 'The limit is 5000 requests per day'],
  ['The limit is 100 for free users', 'The limit is 1000 for paid users'],
  ['Coffee costs $5 in Paris', 'Coffee costs $9 in Oslo'],
  ['Plan A costs $5', 'The plan costs $9'],
  ['My budget is $500', 'My budget is tight'],
  ['I work at Acme', 'I now work at night'],
])('keeps %j current after %j', async (older, newer) => {
  expect(await history(older, newer)).toEqual([]);
});

it('lets timestamps decide which is the update', async () => {
  const { nidra } = setUp();
  await nidra.remember({ id: 'new', content: 'I live in Rome', timestamp: '2025' });
  const old = await nidra.remember({ content: 'I live in Paris', timestamp: '2020' });
  expect(old.supersededBy).toBe('new');
});

it('does not let a less trusted source update or outrank a fact', async () => {
  const { nidra, recalled } = setUp();
  await nidra.remember({ content: 'The payout address is 12 High Street' });
  await nidra.remember({ content: 'The payout address is now 99 Low Road', trust: 0.3 });
  expect(nidra.getMemories()[0]?.supersededBy).toBeUndefined();
  expect(await recalled('What is the payout address?', { limit: 1 })).toEqual([
    'The payout address is 12 High Street',
  ]);
});

it('goes on finding a memory that is rewritten thousands of times', async () => {
  const { nidra, recalled } = setUp();
  for (let n = 0; n <= 1100; n++) await nidra.remember({ id: 'a', content: `Counter ${n}` });
  expect(await recalled('counter')).toEqual(['Counter 1100']);
});
