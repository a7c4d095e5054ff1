import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';

/** Runs the script in a scratch checkout, with an npm and an npx that only note how they were called. */
function release({ verifyExitCode = 0, changeset = 'config.json' }, ...args: string[]) {
  const root = mkdtempSync(join(tmpdir(), 'ojas-release-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['bin', 'apps', '.changeset', 'packages/core/dist'])
    mkdirSync(join(root, folder), { recursive: true });
  cpSync(new URL('release.js', import.meta.url), join(root, 'scripts/release.mjs'));
  writeFileSync(join(root, 'calls'), '');
  writeFileSync(join(root, '.changeset', changeset), '');
  for (const [name, code] of Object.entries({ npm: verifyExitCode, npx: 0 }))
    writeFileSync(join(root, 'bin', name), `#!/bin/sh\necho "${name} $*" >> calls\nexit ${code}\n`, {
      mode: 0o755,
    });
  const env = { PATH: [join(root, 'bin'), '/bin'].join(delimiter) };
  const { status, stderr } = spawnSync(process.execPath, [join(root, 'scripts/release.mjs'), ...args], {
    env,
    encoding: 'utf8',
  });
  const calls = readFileSync(join(root, 'calls'), 'utf8').split('\n').filter(Boolean);
  return { status, stderr, calls, keptOldBuild: existsSync(join(root, 'packages/core/dist')) };
}

describe.skipIf(process.platform === 'win32')('npm run release', () => {
  it('publishes nothing unless the evidence is verified', () => {
    expect(release({ verifyExitCode: 1 }, '--publish')).toMatchObject({
      status: 1,
      calls: ['npm run verify'],
      stderr: expect.stringContaining('Nothing was published'),
    });
  });

  it('verifies a new build, and is a dry run unless told otherwise', () => {
    expect(release({})).toMatchObject({
      status: 0,
      keptOldBuild: false,
      calls: ['npm run verify', expect.stringMatching(/publish .*--dry-run/)],
    });
    expect(release({}, '--publish').calls[1]).toBe('npx pnpm --recursive publish --access public');
  });

  it('publishes nothing under the old versions while a changeset waits', () => {
    const waiting = { changeset: 'feature.md' };
    expect(release(waiting, '--publish')).toMatchObject({ status: 1, calls: [], keptOldBuild: true });
    expect(release(waiting).status).toBe(0);
  });

  it('refuses an unknown flag before it touches anything', () => {
    expect(release({}, '--force')).toMatchObject({ status: 2, calls: [], keptOldBuild: true });
  });
});
