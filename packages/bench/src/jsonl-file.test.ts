import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { JsonlFile } from './jsonl-file.js';

it('replaces an earlier file, and loses nothing to a line that comes after closing', () => {
  const folder = mkdtempSync(join(tmpdir(), 'ojas-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'rows.jsonl');
  writeFileSync(path, 'earlier\n');
  const file = new JsonlFile(path);
  for (const id of ['a', 'b']) {
    file.write({ id });
    file.close();
  }
  expect(readFileSync(path, 'utf8')).toBe('{"id":"a"}\n{"id":"b"}\n');
});
