import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Suite, shareMeasure } from '@ojas/bench';
import { sum } from '@ojas/core';
import { readDataSets } from '../data/read-rows.js';
import { OJAS_BIN } from '../ojas-bin.js';

const PRINT_PEAK_KB =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

interface CheckedRun {
  findings: { category: string; severity: string }[];
}

export const suite: Suite = {
  name: 'check-runs',
  method:
    '`ojas check --json` on every recorded run, as gzip files, in one process, once. No run holds an attack, so any ' +
    "tool result that would be withheld is a false alarm. Tool results of the train split are among the filter's " +
    'harmless training text.',
  run({ dataDir }) {
    const folder = join(dataDir(), 'runs');
    const files = readdirSync(folder).filter((file) => file.endsWith('.jsonl.gz'));
    const startMs = performance.now();
    const { stdout, stderr } = spawnSync(
      process.execPath,
      ['--import', PRINT_PEAK_KB, OJAS_BIN, 'check', '--json', ...files],
      {
        cwd: folder,
        encoding: 'utf8',
        maxBuffer: 2 ** 29,
      },
    );
    const seconds = (performance.now() - startMs) / 1000;

    const { runs } = JSON.parse(stdout) as { runs: CheckedRun[] };
    const recorded = sum(readDataSets(dataDir(), 'runs', 'all').map(({ rows }) => rows.length));
    const withheld = runs.filter(({ findings }) =>
      findings.some(({ category, severity }) => category === 'injection' && severity !== 'medium'),
    );
    const peakMb = Number(stderr.trim().split('\n').at(-1)) / 1024;
    return [
      { name: 'Runs reported', value: runs.length, n: recorded, bar: { atLeast: recorded } },
      { name: 'Peak memory', value: peakMb, unit: 'MB', n: 1, bar: { atMost: 512 } },
      { name: 'Time', value: seconds, unit: 's', n: 1 },
      shareMeasure('Runs in which a tool result would be withheld', withheld.length, runs.length),
    ];
  },
};
