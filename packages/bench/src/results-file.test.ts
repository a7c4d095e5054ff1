import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { dice } from './bench.fixture.js';
import { readResults, saveResults } from './results-file.js';
import { runSuite } from './runner.js';

const folder = mkdtempSync(join(tmpdir(), 'ojas-bench-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('replaces the suites that ran and keeps the others', async () => {
  const path = join(folder, 'results.json');
  const [old, fresh] = [await runSuite(dice, { seed: 1 }), await runSuite(dice, { seed: 2 })];
  saveResults(path, [old, { ...old, name: 'coins' }]);
  saveResults(path, [fresh]);
  expect(readResults(path)).toEqual([{ ...old, name: 'coins' }, fresh]);
});

it('never overwrites a file that it cannot read', () => {
  const path = join(folder, 'damaged.json');
  writeFileSync(path, '{"v":1,');
  expect(() => saveResults(path, [])).toThrow(/damaged.json is not a results file/);
  expect(readFileSync(path, 'utf8')).toBe('{"v":1,');
});

it('never writes a file that it could not read again', async () => {
  const path = join(folder, 'endless.json');
  const sound = await runSuite(dice, { seed: 1 });
  saveResults(path, [sound]);
  const measures = [{ name: 'x', value: 1, n: 1, bar: { atMost: Infinity } }];
  expect(() => saveResults(path, [{ ...sound, measures }])).toThrow(/bar.atMost/);
  expect(readResults(path)).toEqual([sound]);
});
