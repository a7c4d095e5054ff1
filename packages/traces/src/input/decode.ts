import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { encodingOf } from '@ojas/core';

type Bytes = AsyncIterable<Uint8Array>;

/** At least the first two bytes, if there are two, and the whole stream again. */
async function peek(bytes: Bytes): Promise<[head: Uint8Array, bytes: Bytes]> {
  const iterator = bytes[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < 2) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): Bytes {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, whole()];
}

async function* gunzip(bytes: Bytes): Bytes {
  // A failure in the pipeline surfaces where its last stream is read.
  const output = pipeline(bytes, createGunzip(), () => {});
  try {
    yield* output;
  } catch (error) {
    // Iterating stops at the failure, though good data from before it may still be buffered.
    for (let rest: unknown = output.read(); rest instanceof Uint8Array; rest = output.read()) yield rest;
    throw error;
  }
}

function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

/** The text of a stream that may be gzipped. It is UTF-8 unless a byte-order mark says UTF-16. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  let [head, bytes] = await peek(source);
  if (isGzip(head)) [head, bytes] = await peek(gunzip(bytes));
  const decoder = new TextDecoder(encodingOf(head));
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
