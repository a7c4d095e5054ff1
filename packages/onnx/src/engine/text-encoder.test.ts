import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { folderOf, TOKENIZER } from '../model-folder.fixture.js';
import { TextEncoder } from './text-encoder.js';

function liveHeapBytes(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed;
}

it('keeps no text alive through the words that it caches', async () => {
  const encoder = await TextEncoder.read({ dir: folderOf({ 'tokenizer.json': TOKENIZER }), remedy: '' });
  const page = ` ${'cat'.repeat(13)}`.repeat(2500);
  const texts = 200;
  const before = liveHeapBytes();
  for (let index = 0; index < texts; index++) encoder.encode(`request-number-${index}${page}`);
  expect(liveHeapBytes() - before).toBeLessThan((texts * page.length) / 4);
  expect(encoder.encode('cat').ids).toHaveLength(1);
});
