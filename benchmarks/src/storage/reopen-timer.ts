// Prints the milliseconds from a closed database to a health report, in a process that has not run that code yet.
import { OjasSession } from '@ojas/runtime';
import { SQLitePersistenceStore } from '@ojas/sqlite';

const [dbPath = '', id = ''] = process.argv.slice(2);
const startMs = performance.now();
const store = new SQLitePersistenceStore({ dbPath });
const session = await OjasSession.open(store, id);
const { head } = await session.read((ojas) => ({ health: ojas.healthCheck(), head: ojas.log.head }));
process.stdout.write(JSON.stringify({ ms: performance.now() - startMs, events: head.seq }));
await store.close();
