import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toTraces } from '../run/to-traces.js';
import { assistant, collect, jsonl, read, streamOf, user } from './read.fixture.js';
import { type ReadProgress, readRuns } from './read-runs.js';

const messages = [user('Où est le phare ? 🌊'), assistant('À Ouessant.')];
const row = (id: unknown) => ({ id, messages });
const clean = jsonl(row('a'), row('b'));
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'ojas-traces-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('saved files', () => {
  it.each([
    ['a byte-order mark', `\uFEFF${clean}`],
    ['two joined files with marks', `\uFEFF${jsonl(row('a'))}\uFEFF${jsonl(row('b'))}`],
    ['CRLF and blank lines', clean.replaceAll('\n', '\r\n\r\n')],
    ['UTF-16 LE', utf16(clean)],
    ['UTF-16 BE', utf16(clean).swap16()],
    ['gzip', gzipSync(clean)],
    ['gzipped UTF-16', gzipSync(utf16(clean))],
    ['joined gzip files', Buffer.concat([gzipSync(jsonl(row('a'))), gzipSync(jsonl(row('b')))])],
    ['a pretty-printed array', JSON.stringify([row('a'), row('b')], null, 2)],
  ])('reads %s as it does a clean file, even a byte at a time', async (_, content) => {
    const { runs, problems } = await collect([streamOf(content, 1)]);
    expect(problems).toEqual([]);
    expect(runs).toMatchObject([row('a'), row('b')]);
  });

  it('keeps every run before the cut in a truncated gzip', async () => {
    const whole = gzipSync(jsonl(...Array.from({ length: 3000 }, (_, id) => row(id))));
    for (const cut of [whole.subarray(0, whole.length >> 1), whole.subarray(0, -4)]) {
      const text = gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).toString();
      const { runs, problems } = await read(cut);
      expect(runs.length).toBeGreaterThanOrEqual(text.split('\n').length - 1);
      expect(problems[0]?.message).toContain('gzip data is cut off');
    }
  });

  it('names the file, line and cause of each bad record', async () => {
    const text = `${jsonl(row('a'), { name: 'x' }, { messages: [user('Hi'), 7] }, { messages: [] }, row(0))}{"id":"c","mess`;
    const { ids, problems } = await read(text);
    expect(ids).toEqual(['a', '0']);
    expect(problems).toEqual([
      { file: 'log', line: 2, message: expect.stringContaining('no known format') },
      { file: 'log', line: 3, message: expect.stringContaining('Message 1 must be an object') },
      { file: 'log', line: 4, message: 'The run has no messages.' },
      { file: 'log', line: 6, message: expect.stringContaining('cut off') },
    ]);
  });

  it.each([
    ['', 'empty'],
    [' \n\n', 'empty'],
    ['[]', 'empty'],
    ['{"resourceSpans":[]}', 'holds no run'],
    ['name,age\nA,3\n', 'not a JSON object or array'],
  ])('says why %j has no run', async (text, cause) => {
    expect(await read(text)).toMatchObject({
      runs: [],
      problems: [{ message: expect.stringContaining(cause) }],
    });
  });

  it('counts the problems that it does not list', async () => {
    const { ids, problems } = await read('{}\n'.repeat(250) + clean);
    expect(ids).toEqual(['a', 'b']);
    expect(problems).toHaveLength(101);
    expect(problems.at(-1)?.message).toContain('250 problems');
  });

  it('gives a run or a problem for any JSON, and never throws', async () => {
    const key = fc.constantFrom(
      ...'id role content messages type input output request response choices message tool_calls usage spans traceId name attributes sessionId'.split(
        ' ',
      ),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(null, -1, 'user', 'assistant', 'tool', 'tool_use', 'function_call', '{'),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 8 }),
      ),
    }));
    const property = fc.asyncProperty(value, async (record) => {
      const { runs, problems } = await read(jsonl(record));
      expect(runs.flatMap(toTraces).length + problems.length).toBeGreaterThan(0);
      expect(JSON.stringify(problems)).not.toMatch(/Cannot read|is not a function|not iterable/);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('where a run begins and ends', () => {
  it.each([
    ['one array', JSON.stringify(messages, null, 2), 1],
    ['a message a line', jsonl(...messages), 1],
    ['an array a line', jsonl(messages, messages), 2],
    ['an array of arrays', JSON.stringify([messages, messages], null, 2), 2],
  ])('reads %s', async (_, text, count) => {
    const expected = Array.from({ length: count }, (_, at) => ({ id: `log#${at + 1}`, messages }));
    expect(await read(text)).toMatchObject({ runs: expected, problems: [] });
  });
});

describe('sources', () => {
  it('walks a folder in name order, and reports progress in stored bytes', async () => {
    const folder = scratchFolder();
    const [zipped, plain] = [gzipSync(jsonl(row('a'))), Buffer.from(jsonl(row('b')))];
    mkdirSync(join(folder, 'b'));
    writeFileSync(join(folder, 'a.jsonl'), zipped);
    writeFileSync(join(folder, 'b', 'run.json'), plain);
    writeFileSync(join(folder, 'notes.md'), 'Not a run.');
    symlinkSync(folder, join(folder, 'loop'), 'junction');
    const progress: ReadProgress[] = [];
    expect(await collect([folder], { onProgress: (now) => progress.push(now) })).toMatchObject({
      ids: ['a', 'b'],
      problems: [],
    });
    const totalBytes = zipped.length + plain.length;
    expect(progress.at(-1)).toEqual({ bytesRead: totalBytes, totalBytes });
  });

  it('goes on after a missing file, an empty folder and a stream that fails', async () => {
    const folder = scratchFolder();
    async function* failing() {
      yield Buffer.from(jsonl(row('early')));
      throw new Error('link down');
    }
    const { ids, problems } = await collect([
      join(folder, 'gone'),
      folder,
      { name: 'pipe', stream: failing() },
      streamOf(clean),
    ]);
    expect(ids).toEqual(['early', 'a', 'b']);
    expect(problems.map((problem) => problem.message)).toEqual([
      'There is no such file or folder.',
      expect.stringContaining('folder holds no'),
      'Reading failed: link down',
    ]);
  });

  it('yields from an array that never ends, and closes the stream when the caller stops', async () => {
    let isClosed = false;
    async function* endless() {
      try {
        yield Buffer.from('[');
        for (;;) yield Buffer.from(`${JSON.stringify(row('a'))},`);
      } finally {
        isClosed = true;
      }
    }
    let count = 0;
    for await (const _ of readRuns([{ name: 'endless', stream: endless() }])) if (++count === 3) break;
    expect(isClosed).toBe(true);
  });

  it('throws on a bad argument, and says what is valid', async () => {
    await expect(collect([], { maxDepth: 0 })).rejects.toThrow('from 1 to 1000');
    await expect(collect([{ name: 'x' } as never])).rejects.toThrow('must be a path or { name, stream }');
  });
});
