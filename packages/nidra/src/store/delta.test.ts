import { expect, it } from 'vitest';
import { setUp } from '../nidra.fixture.js';

it('gives additions, changes and deletions, and nothing for a read', async () => {
  const { nidra } = setUp();
  for (const id of ['kept', 'edited', 'gone']) await nidra.remember({ id, content: `${id} text` });
  const { cursor } = nidra.getMemoryDelta();
  await nidra.recall('kept');
  for (const id of ['edited', 'new', 'brief']) await nidra.remember({ id, content: `${id} again` });
  for (const id of ['gone', 'brief']) nidra.forget(id);

  const delta = nidra.getMemoryDelta(cursor);
  expect(delta).toMatchObject({ added: [{ id: 'new' }], changed: [{ id: 'edited' }], deleted: ['gone'] });
  expect(nidra.getMemoryDelta(delta.cursor)).toEqual({
    added: [],
    changed: [],
    deleted: [],
    cursor: delta.cursor,
  });
});

it('says to sync again for a cursor that is expired, foreign or malformed', async () => {
  const { nidra, rememberAll } = setUp({ maxChanges: 2 });
  const expired = nidra.getMemoryDelta().cursor;
  await rememberAll('one', 'two', 'three');
  const other = setUp();
  await other.rememberAll('I like tea', 'five');

  const cursors = [expired, other.nidra.getMemoryDelta().cursor, '99-abc', '', 7 as never];
  const deltas = cursors.map((cursor) => nidra.getMemoryDelta(cursor));
  expect(deltas.map(({ syncAgain }) => syncAgain?.reason)).toEqual([
    'expired_cursor',
    ...Array(4).fill('unknown_cursor'),
  ]);
  for (const { added, syncAgain } of deltas) {
    expect([added.length, syncAgain?.message]).toEqual([3, expect.stringContaining('Sync again')]);
  }
});
