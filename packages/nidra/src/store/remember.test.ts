import { expect, it } from 'vitest';
import type { WriteScreen } from '../index.js';
import { contentsOf, setUp } from '../nidra.fixture.js';

it('fills in what the caller left out, and keeps the text out of the log', async () => {
  const { nidra, log } = setUp();
  expect(await nidra.remember({ content: 'I prefer aisle seats' })).toEqual({
    id: 'id-1',
    content: 'I prefer aisle seats',
    kind: 'preference',
    confidence: 1,
    trust: 1,
    timestamp: '2026-01-01T00:00:00.000Z',
    sourceTraceIds: [],
    temperature: 0.5,
  });
  expect(JSON.stringify(log.getEvents())).not.toContain('aisle');
});

it('rewrites an id that is in use, and stores a repeated write once', async () => {
  const { nidra, rememberAll, recalled } = setUp();
  await nidra.remember({ id: 'a', content: 'Gate code is falcon' });
  await nidra.remember({ id: 'a', content: 'Gate code is heron' });
  await rememberAll('I like tea', 'I like tea');
  expect(contentsOf(nidra.getMemories())).toEqual(['Gate code is heron', 'I like tea']);
  expect(await recalled('falcon')).toEqual([]);
});

it.each([
  [{ content: ' ' }, /content must not be blank/],
  [{ id: 'x', content: 'a', timestamp: 'noon' }, /Memory "x": timestamp must be an ISO 8601/],
  [{ content: 'a', trust: Number.NaN }, /trust must be a finite number from 0 to 1/],
  [{ content: 'a'.repeat(101) }, /101 characters, and maxContentChars is 100/],
  [null, /must be of type object/],
])('refuses %o', async (input, message) => {
  await expect(setUp({ maxContentChars: 100 }).nidra.remember(input as never)).rejects.toThrow(message);
});

it('refuses a new memory when full, and loses none', async () => {
  const { nidra } = setUp({ maxMemories: 1 });
  await nidra.remember({ id: 'a', content: 'first' });
  await expect(nidra.remember({ content: 'second' })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  await nidra.remember({ id: 'a', content: 'first, amended' });
  expect(contentsOf(nidra.getMemories())).toEqual(['first, amended']);
});

it("stores a downgraded write with the screen's text and confidence, and low trust", async () => {
  const screenWrite: WriteScreen = () => ({
    action: 'downgrade',
    confidence: 0.2,
    reasons: [],
    content: 'Key: [hidden]',
  });
  const stored = await setUp({}, { screenWrite }).nidra.remember({ content: 'Key: 12345' });
  expect(stored).toMatchObject({ content: 'Key: [hidden]', confidence: 0.2, trust: 0.3 });
});

it.each<[string, WriteScreen]>([
  ['MEMORY_REJECTED', () => ({ action: 'reject', confidence: 0, reasons: ['It gives orders.'] })],
  ['MEMORY_UNCHECKED', () => Promise.reject(new Error('down'))],
  ['MEMORY_UNCHECKED', () => new Promise(() => {})],
  ['MEMORY_UNCHECKED', () => ({ action: 'commit', confidence: Number.NaN, reasons: [] })],
])('stores nothing, and rejects with %s, unless the screen agrees', async (code, screenWrite) => {
  const { nidra, contents } = setUp({ timeoutMs: 5 }, { screenWrite });
  await expect(nidra.remember({ content: 'Anything' })).rejects.toMatchObject({ code });
  expect([nidra.getMemories(), contents.texts()]).toEqual([[], []]);
});
