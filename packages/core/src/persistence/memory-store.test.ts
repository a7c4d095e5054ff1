import { expect, it } from 'vitest';
import { EventLog } from '../events/index.js';
import { MemoryPersistenceStore } from './memory-store.js';
import { seqsOf, storeContract, writerTo } from './store-contract.fixture.js';

storeContract(async () => new MemoryPersistenceStore());

it('stays bounded, and gives a reader that fell behind a whole load', async () => {
  const store = new MemoryPersistenceStore({ retainEvents: 2 });
  const writer = writerTo(store);
  const since = await writer.write(1);
  await writer.write(9, { checkpoint: true });
  expect(seqsOf(await store.readEvents('s'))).toEqual([9, 10]);

  const loaded = await store.load('s', { since, recentEvents: 100 });
  expect([loaded.isUpdate, new EventLog().catchUp(loaded)]).toEqual([false, []]);
});
