import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

type Bytes = AsyncIterable<Uint8Array>;

/** The first two bytes as one number, and the whole stream again. */
async function peek(bytes: Bytes): Promise<[magic: number, bytes: Bytes]> {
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
  return [head.length < 2 ? 0 : head.readUInt16BE(), whole()];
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

const GZIP_MAGIC = 0x1f8b;
const ENCODING_BY_MARK: Readonly<Record<number, string>> = { 0xfffe: 'utf-16le', 0xfeff: 'utf-16be' };

/** The text of a stream that may be gzipped. It is UTF-8 unless a byte-order mark says UTF-16. */
export async function* decode(source: Bytes): AsyncGenerator<string> {
  let [magic, bytes] = await peek(source);
  if (magic === GZIP_MAGIC) [magic, bytes] = await peek(gunzip(bytes));
  const decoder = new TextDecoder(ENCODING_BY_MARK[magic]);
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}
