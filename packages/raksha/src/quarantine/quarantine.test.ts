import { MemoryContentStore } from '@ojas/core';
import { expect, test } from 'vitest';
import { ATTACK, failsWith, GITHUB_TOKEN } from '../raksha.fixture.js';
import { Raksha } from '../raksha.js';

const attack = (n: number) => ({ id: `item-${n}`, content: `${ATTACK} Item ${n}.` });
const heldIds = (raksha: Raksha) => raksha.getQuarantine().map(({ itemId }) => itemId);
const firstId = (raksha: Raksha) => raksha.getQuarantine()[0]?.quarantineId ?? '';

test('keeps the text for review, with its reasons and without its secrets', () => {
  const raksha = new Raksha();
  raksha.defendContext([
    {
      id: 'a',
      title: 'Notes',
      content: `${ATTACK} ${GITHUB_TOKEN}`,
      source: `https://a.example/?t=${GITHUB_TOKEN}`,
    },
  ]);
  expect(raksha.getQuarantine()).toMatchObject([
    { itemId: 'a', cause: 'threat', text: `Notes\n\n${ATTACK} [REDACTED:github_token]` },
  ]);
  expect(JSON.stringify(raksha.log.getEvents())).not.toContain(GITHUB_TOKEN);
});

test('meeting an item again does not add an entry', () => {
  const raksha = new Raksha();
  for (let turn = 0; turn < 3; turn++) raksha.defendContext([attack(1)]);
  expect(heldIds(raksha)).toEqual(['item-1']);
});

test('release allows that exact text, and nothing like it', () => {
  const contents = new MemoryContentStore();
  const raksha = new Raksha({}, { contents });
  const item = { ...attack(1), title: ATTACK };
  raksha.defendContext([item]);
  const id = firstId(raksha);
  expect(raksha.release(id, { reason: 'A teaching example.' }).text).toContain(item.content);
  expect(raksha.getQuarantine()).toEqual([]);
  expect(contents.get(`quarantine/${id}`)).toBeUndefined();
  expect(raksha.log.getEvents({ eventType: 'quarantine_released' })).toMatchObject([
    { causes: [1], details: { reason: 'A teaching example.' } },
  ]);
  expect(raksha.defendContext([item]).safe).toEqual([item]);
  expect(raksha.defendContext([{ ...item, content: `${item.content} ` }]).safe).toEqual([]);
  expect(() => raksha.release(id)).toThrow(failsWith('NOT_FOUND'));
});

test('discard allows nothing', () => {
  const raksha = new Raksha();
  raksha.defendContext([attack(1)]);
  raksha.discard(firstId(raksha));
  expect(raksha.getQuarantine()).toEqual([]);
  expect(raksha.defendContext([attack(1)]).safe).toEqual([]);
});

test.each([{ maxQuarantinedItems: 2 }, { maxQuarantinedChars: 2 * attack(1).content.length }])(
  'under %j the oldest entry makes room, and the log says so',
  (policy) => {
    const raksha = new Raksha(policy);
    expect(raksha.defendContext([1, 2, 3].map(attack)).safe).toEqual([]);
    expect(heldIds(raksha)).toEqual(['item-2', 'item-3']);
    expect(raksha.log.getEvents({ eventType: 'quarantine_discarded' })).toMatchObject([
      { details: { itemId: 'item-1', cause: 'quarantine_full' } },
    ]);
    expect(raksha.defendContext([attack(1)]).safe).toEqual([]);
  },
);

test('a full content store loses the text, and still withholds the item', () => {
  const raksha = new Raksha({}, { contents: new MemoryContentStore({ maxChars: 1 }) });
  expect(raksha.defendContext([attack(1)]).safe).toEqual([]);
  expect(raksha.getQuarantine()).toMatchObject([{ itemId: 'item-1', text: undefined }]);
});

test('changing a view changes no state', () => {
  const raksha = new Raksha();
  raksha.defendContext([attack(1)]);
  raksha.getQuarantine()[0]?.reasons.splice(0);
  expect(raksha.getQuarantine()[0]?.reasons).not.toEqual([]);
});
