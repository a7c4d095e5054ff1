import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FAILURE, newServer } from '../mcp.fixture.js';
import { LineSplitter } from './lines.js';

const params = {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'test', version: '1' },
};
const INITIALIZE = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params });
const record = (output: string) => ({
  method: 'tools/call',
  params: { name: 'ojas_record_trace', arguments: { ...FAILURE, output, input: { id: 99 } } },
});

/** Sends the line between a handshake and a good call, ends the input at once, and gives the replies. */
async function repliesAround(line: string) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const written = text(output);
  const { closed } = newServer({ maxMessageBytes: 2048 }).serveStdio({ input, output });
  input.end(
    [INITIALIZE, line, '', JSON.stringify({ jsonrpc: '2.0', id: 'last', ...record('') })].join('\r\n'),
  );
  await closed;
  output.end();
  return (await written)
    .trim()
    .split('\n')
    .map((reply) => JSON.parse(reply));
}

const LONG = record('x'.repeat(5000));

it.each([
  ['not json', null, -32700],
  ['[]', null, -32600],
  ['{"id":4,"method":"ping"}', 4, -32600],
  [JSON.stringify({ jsonrpc: '2.0', id: 'a-1', ...LONG }), 'a-1', -32600],
  [JSON.stringify({ ...LONG, jsonrpc: '2.0', id: 5 }), 5, -32600],
  [JSON.stringify({ ...LONG, jsonrpc: '2.0' }), null, -32600],
])('answers bad line %# with an error, and goes on', async (line, id, code) => {
  const replies = await repliesAround(line);
  expect(replies).toHaveLength(3);
  expect(replies).toContainEqual({ jsonrpc: '2.0', id, error: { code, message: expect.any(String) } });
  expect(replies.at(-1)).toMatchObject({ id: 'last', result: { structuredContent: { action: 'continue' } } });
});

it('finds the same lines however the bytes arrive', () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '😀'), maxLength: 12 }));
  const property = fc.property(lines, fc.integer({ min: 1, max: 9 }), (given, size) => {
    const bytes = Buffer.from(given.map((line) => `${line}\n`).join(''));
    const splitter = new LineSplitter(20);
    const found = [];
    for (let at = 0; at < bytes.length; at += size)
      found.push(...splitter.push(bytes.subarray(at, at + size)));
    expect(found).toMatchObject(
      given.map((line) => (Buffer.byteLength(line) > 20 ? { end: line } : { text: line })),
    );
  });
  fc.assert(property, { seed: 1 });
});
