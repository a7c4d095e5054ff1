import { readdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { renderMarkdown, runSuite, type Suite, saveResults } from '@ojas/bench';
import { OjasError } from '@ojas/core';
import { evidencePage } from './evidence-page.js';

const SUITES = new URL('suites/', import.meta.url);
const RESULTS = fileURLToPath(new URL('../results.json', import.meta.url));
const EVIDENCE = new URL('../../docs/evidence.md', import.meta.url);

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string' },
    seed: { type: 'string', default: process.env.OJAS_BENCH_SEED ?? '1' },
    save: { type: 'boolean', default: false },
  },
});

// A suite is a file in suites/ that exports `suite`. Only those that are asked for are loaded.
const available = readdirSync(new URL('../src/suites/', import.meta.url))
  .filter((file) => /^[\w-]+\.ts$/.test(file))
  .map((file) => file.slice(0, -'.ts'.length));
const unknown = positionals.find((name) => !available.includes(name));
if (unknown !== undefined) {
  process.stderr.write(`There is no suite "${unknown}". The suites are: ${available.join(', ')}.\n`);
  process.exit(2);
}

const options = {
  seed: Number(flags.seed),
  dataDir: flags.data && resolve(process.env.INIT_CWD ?? '', flags.data),
};
for (const name of positionals.length > 0 ? positionals : available) {
  process.stderr.write(`Running ${name}...\n`);
  const { suite } = (await import(new URL(`${name}.js`, SUITES).href)) as { suite: Suite };
  try {
    const result = await runSuite(suite, options);
    process.stdout.write(`${renderMarkdown(result)}\n`);
    if (flags.save) writeFileSync(EVIDENCE, evidencePage(saveResults(RESULTS, [result])));
  } catch (error) {
    if (!(error instanceof OjasError && error.code === 'DATA_REQUIRED')) throw error;
    process.stderr.write(`Skipped: ${error.message} Pass it with --data DIR.\n`);
    if (positionals.length > 0) process.exitCode = 2;
  }
}
