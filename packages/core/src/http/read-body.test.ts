import { expect, it } from 'vitest';
import { readBody } from './read-body.js';

it('reads up to the limit in bytes, and no body as empty', async () => {
  expect(await readBody(new Response('né'), 3)).toBe('né');
  expect(await readBody(new Response('né'), 2)).toBeUndefined();
  expect(await readBody(new Response(null), 2)).toBe('');
});

it('lets go of a body that never ends', async () => {
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(64)) });
  expect(await readBody(new Response(endless), 1024)).toBeUndefined();
});
