import { describe, expect, it } from 'vitest';
import { setUp } from '../nidra.fixture.js';

it('gives the current employer first, keeps the old as history, and is not misled by a brother', async () => {
  const { nidra, rememberAll, recalled } = setUp();
  await rememberAll('I work at A', 'I now work at B', 'My brother works at C');
  expect(await recalled('Where do I work?')).toEqual([
    'I now work at B',
    'I work at A',
    'My brother works at C',
  ]);
  expect(await recalled('Where does my brother work?', { limit: 1 })).toEqual(['My brother works at C']);
  expect(nidra.getMemories().map(({ supersededBy }) => supersededBy !== undefined)).toEqual([
    true,
    false,
    false,
  ]);
});

it('brings in an update that shares no word with the query, unless it asks for history', async () => {
  const { rememberAll, recalled } = setUp();
  await rememberAll('I live in Paris', 'I moved to Rome');
  expect(await recalled('Paris', { limit: 1 })).toEqual(['I moved to Rome']);
  expect(await recalled('Where did I previously live?', { limit: 1 })).toEqual(['I live in Paris']);
});

it('puts a later figure first, even when it is mentioned in passing', async () => {
  const { rememberAll, recalled } = setUp();
  const update =
    'With $350 in the grocery budget, could you plan some dinners for the guests on the terrace?';
  await rememberAll(
    'We agreed on a monthly grocery budget of $300, which feels tight.',
    'The cat is ill.',
    update,
  );
  expect(await recalled('What is our monthly grocery budget?', { limit: 1 })).toEqual([update]);
});

it.each([
  ['What did I buy?', 'I bought a kayak'],
  ['Which instrument do I know?', 'I practise the violin'],
  ['咖啡', '我喜欢喝咖啡'],
])('answers %j with %j alone', async (query, wanted) => {
  const { rememberAll, recalled } = setUp();
  await rememberAll('The printer jams', wanted, 'Taxes are due');
  expect(await recalled(query)).toEqual([wanted]);
});

describe('in a chat', () => {
  const SITTINGS = {
    '2023-05-08': [
      'Ana: Hey Ben! Long time no see.',
      'Ben: Hi Ana! What did you paint at the class?',
      'Ana: A sunset over the harbour.',
      'Ben: Lovely, Ana!',
    ],
    '2023-07-20': [
      'Ben: I went camping in the hills.',
      'Ana: Nice. I went camping by the lake with the kids.',
    ],
    '2023-10-02': ['Ana: I went camping near the coast.', 'Ben: Sounds great!'],
  };

  it.each([
    ['What did Ana paint?', 'Ana: A sunset over the harbour.'],
    ['Where did Ben go camping?', 'Ben: I went camping in the hills.'],
    ['Where did Ana go camping in July 2023?', 'Ana: Nice. I went camping by the lake with the kids.'],
    ['Where did Ana camp in late September?', 'Ana: I went camping near the coast.'],
  ])('answers %j by its speaker, date and neighbours', async (query, wanted) => {
    const { nidra, recalled } = setUp();
    for (const [timestamp, turns] of Object.entries(SITTINGS)) {
      for (const content of turns) await nidra.remember({ content, timestamp });
    }
    expect(await recalled(query, { limit: 1 })).toEqual([wanted]);
  });
});

it('filters by kind, and finds nothing for an empty query or store', async () => {
  const { rememberAll, recalled } = setUp();
  expect(await recalled('tea')).toEqual([]);
  await rememberAll('I like tea', 'Tea grows in Assam');
  expect(await recalled('tea', { kind: 'preference' })).toEqual(['I like tea']);
  expect([await recalled(''), await recalled('tea', { limit: 0 })]).toEqual([[], []]);
});

it('refuses a bad query or option', async () => {
  const { nidra } = setUp();
  await expect(nidra.recall(5 as never)).rejects.toThrow(/The query must be of type string/);
  await expect(nidra.recall('a', { limit: -1 })).rejects.toThrow(
    /limit must be a whole number from 0 to 1000/,
  );
});
