import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import type { StressReport } from '@ojas/vyayam';
import { onTestFinished } from 'vitest';
import { BIN } from '../cli.fixture.js';

const VYAYAM = pathToFileURL(createRequire(import.meta.url).resolve('@ojas/vyayam')).href;
const QUICK = { vyayam: { latencySpikeMs: 12, overflowTokens: 8000 } };

interface Setup {
  /** The source of agent.mjs, in which `scriptedAgent` is in scope. */
  agent?: string;
  env?: Record<string, string>;
}

/** Starts the real command without blocking, so that a server in this process can answer it. */
export function startStress(args: string[], { agent = '', env }: Setup = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'ojas-stress-'));
  writeFileSync(join(cwd, 'agent.mjs'), `import { scriptedAgent } from '${VYAYAM}';\n${agent}`);
  writeFileSync(join(cwd, 'quick.json'), JSON.stringify(QUICK));
  const child = spawn(process.execPath, [BIN, 'stress', '--config', 'quick.json', ...args], {
    cwd,
    env: { ...env },
  });
  onTestFinished(() => {
    child.kill();
    rmSync(cwd, { recursive: true });
  });
  const finished = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr]) => ({
      status: child.exitCode,
      stdout,
      stderr,
      report: () => JSON.parse(stdout) as StressReport,
    }),
  );
  return { child, cwd, finished };
}

export const runStress = (args: string[], setup?: Setup) => startStress(args, setup).finished;
