import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { outputDrained } from './output.js';

it('waits until a slow reader has taken the output', async () => {
  const stream = new PassThrough({ highWaterMark: 4 });
  stream.write('more than fits');
  const drained = outputDrained(stream).then(() => 'drained');
  expect(await Promise.race([drained, setImmediate('waiting')])).toBe('waiting');
  stream.resume();
  expect(await drained).toBe('drained');
});
