import { expect, it } from 'vitest';
import { contentsOf, said, setUp } from '../nidra.fixture.js';

it('forgets every version of a text, beyond any rollback, and leaves a tombstone', async () => {
  const { nidra, log, contents, recalled } = setUp();
  await nidra.remember({ id: 'a', content: 'The safe code is 1234' });
  await nidra.remember({ id: 'a', content: 'The safe code is 5678' });
  expect([nidra.forget('a'), nidra.forget('a')]).toEqual([true, false]);
  nidra.rollback(1);
  expect([contents.texts(), nidra.getMemories(), await recalled('safe code')]).toEqual([[], [], []]);
  expect(log.getEvents({ eventType: 'memory_forgotten' })).toMatchObject([{ details: { id: 'a' } }]);
});

it('forgets a memory that only a rollback could still reach', async () => {
  const { nidra, contents } = setUp();
  await nidra.remember({ id: 'a', content: 'Private' });
  nidra.rollback(0);
  expect([nidra.forget('a'), contents.texts()]).toEqual([true, []]);
});

it('makes a fact current again when its update is forgotten', async () => {
  const { nidra } = setUp();
  await nidra.remember({ content: 'I live in Paris' });
  await nidra.remember({ id: 'b', content: 'I live in Rome' });
  nidra.forget('b');
  expect(nidra.getMemories()[0]).not.toHaveProperty('supersededBy');
});

it('undoes the last consolidation, and then the undoing', async () => {
  const { nidra, rememberAll, consolidate, recalled } = setUp();
  await rememberAll('I live in Paris');
  const before = nidra.getMemories();
  await consolidate(said('I now live in Rome.'));
  const after = nidra.getMemories();

  const result = nidra.rollback(nidra.stats.seqBeforeLastConsolidation as number);
  expect(result).toMatchObject({ restored: [before[0]?.id], removed: [after[1]?.id] });
  expect(nidra.getMemories()).toEqual(before);
  nidra.rollback(result.undoSeq);
  expect(nidra.getMemories()).toEqual(after);
  expect(await recalled('Where do I live?')).toEqual(['I now live in Rome.', 'I live in Paris']);
});

it('refuses a point that it cannot reach, and changes nothing', async () => {
  const { nidra, rememberAll } = setUp({ maxChanges: 2 });
  await rememberAll('one', 'two', 'three');
  expect(() => nidra.rollback(0)).toThrow(/to seq 1 at the earliest/);
  expect(() => nidra.rollback(9)).toThrow(/from 0 to 3/);
  expect(contentsOf(nidra.getMemories())).toEqual(['one', 'two', 'three']);
});
