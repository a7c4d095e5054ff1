// Writes to a session until it is killed, and prints the head after each acknowledged call.
import { writeSync } from 'node:fs';
import { OjasSession } from '@ojas/runtime';
import { SQLitePersistenceStore } from '@ojas/sqlite';

const [dbPath = '', id = ''] = process.argv.slice(2);
// A kill may leave a hold behind, and the next writer should not wait long for it.
const options = { checkpointEvery: 25, holdMs: 300 };
const session = await OjasSession.open(new SQLitePersistenceStore({ dbPath }), id, {}, options);

for (let call = 0; ; call++) {
  const head = await session.run(async (ojas) => {
    const { seq } = ojas.log.head;
    ojas.recordTrace({ action: `tool-${seq % 9}`, input: seq, output: `Result ${seq}`, success: true });
    if (call % 3 === 0) {
      const memory = await ojas.nidra.remember({ content: `Order ${seq} left depot ${process.pid}.` });
      for (const { id: old } of ojas.nidra.getMemories()) if (old !== memory.id) ojas.nidra.forget(old);
    }
    return ojas.log.head;
  });
  // Synchronous, so that nothing acknowledged is still in a buffer at the kill.
  writeSync(1, `${JSON.stringify(head)}\n`);
}
