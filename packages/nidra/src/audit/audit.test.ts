import { expect, it } from 'vitest';
import { DAY_MS, setUp } from '../nidra.fixture.js';

it('finds duplicates, conflicts and stale memories, says why, and removes none', async () => {
  const { nidra, clock } = setUp();
  await nidra.remember({ id: 'cold', content: 'The printer jams in winter' });
  clock.advance(100 * DAY_MS);
  const texts = {
    deploy: 'Deploys need approval from the security team.',
    shop: 'The shop opens every day.',
    hiking: 'I love hiking.',
    paris: 'I live in Paris',
    deploy2: 'Deploys require approval from the security team.',
    shop2: 'The shop opens every day except on Tuesdays.',
    hiking2: 'I hate hiking.',
    rome: 'I live in Rome',
  };
  for (const [id, content] of Object.entries(texts)) await nidra.remember({ id, content });

  expect(await nidra.audit()).toMatchObject({
    duplicates: [{ olderId: 'deploy', newerId: 'deploy2' }],
    conflicts: [
      { olderId: 'paris', newerId: 'rome' },
      { olderId: 'shop', newerId: 'shop2', basis: expect.stringContaining('exception') },
      { olderId: 'hiking', newerId: 'hiking2' },
    ],
    stale: [
      { id: 'cold', reason: 'cold' },
      { id: 'paris', reason: 'superseded' },
    ],
    basis: expect.stringContaining('No language model'),
  });
  expect(nidra.getMemories()).toHaveLength(9);
});

it('compares each memory with only a few, and still finds a far-off copy', async () => {
  const { nidra } = setUp();
  const text = (n: number) => `Parcel went from depot ${n % 20} to hub ${100 + Math.floor(n / 20)}`;
  for (let n = 0; n < 400; n++) await nidra.remember({ id: `m${n}`, content: text(n) });
  await nidra.remember({ id: 'copy', content: text(0) });
  const { pairsCompared, duplicates } = await nidra.audit();
  expect(pairsCompared).toBeLessThanOrEqual(4 * 401);
  expect(duplicates).toMatchObject([{ olderId: 'm0', newerId: 'copy' }]);
});

it('reports a memory whose text the content store has lost', async () => {
  const { nidra, log, contents, recalled } = setUp();
  await nidra.remember({ id: 'a', content: 'I like tea' });
  await recalled('tea');
  contents.delete(log.getEvents({ eventType: 'memory_stored' })[0]?.details.contentKey ?? '');
  expect((await nidra.audit()).stale).toMatchObject([{ id: 'a', reason: 'text_lost' }]);
  expect(await recalled('tea')).toEqual([]);
});

it.each([
  ['The API limit is 100 requests per minute', 'The API allows 100 requests a minute', 1],
  ['User prefers dark mode', 'The user likes dark mode', 1],
  ['Alice manages the billing team', 'The billing team is managed by Alice', 1],
  ['The API limit is 100 requests per minute', 'The API allows 200 requests a minute', 0],
  ['The report was sent to Alice', 'The report was sent to Bob', 0],
  ['I like green tea', 'I like black tea', 0],
])('points out %j and %j as similar %i times', async (older, newer, count) => {
  const { nidra, rememberAll } = setUp();
  await rememberAll(older, newer);
  const { similar, duplicates } = await nidra.audit();
  expect(similar).toHaveLength(count);
  expect(duplicates).toEqual([]);
});
