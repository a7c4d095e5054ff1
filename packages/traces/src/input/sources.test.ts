import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { listInputs } from './sources.js';

it.skipIf(process.platform === 'win32')('opens a pipe only if it is named directly', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'ojas-sources-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const name = join(folder, 'live.jsonl');
  execFileSync('mkfifo', [name]);
  expect(await listInputs(folder)).toEqual([{ name, problem: expect.stringContaining('pipe') }]);
  expect(await listInputs(name)).toEqual([{ name, open: expect.any(Function) }]);
});
