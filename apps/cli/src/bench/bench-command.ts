import { createTiktokenEstimator } from '@ojas/agni';
import { JsonlFile, renderMarkdown, runSuite, type SuiteResult } from '@ojas/bench';
import { OjasError, counted } from '@ojas/core';
import { Ojas } from '@ojas/runtime';
import { readConfig } from '../config/read-config.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { loadModels, type ModelsFlag } from '../models/models-option.js';
import { checkOutputs } from '../output-files.js';
import { print, warn } from '../terminal/output.js';
import type { Subject } from './kind.js';
import { sortRows } from './sort-rows.js';

export interface BenchOptions extends ModelsFlag {
  json: boolean;
  rows?: string;
  split?: string;
  seed?: string;
  realTokenizer: boolean;
  config?: string;
}

const ENCODING = 'o200k_base';
const MAX_PROBLEMS_SHOWN = 20;

function readSeed(text: string): number {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  throw new OjasError(
    'INVALID_INPUT',
    `The seed must be a whole number of at most 15 digits (got "${text}").`,
  );
}

async function subjectOf(options: BenchOptions): Promise<Subject> {
  const config = readConfig(options.config);
  const models = await loadModels(options);
  return {
    config,
    newOjas: (tokenEstimator) => new Ojas(config, { ...models, aahar: { ...models?.aahar, tokenEstimator } }),
  };
}

export async function bench(files: readonly string[], options: BenchOptions): Promise<ExitCode> {
  const { split } = options;
  const seed = readSeed(options.seed ?? (process.env.OJAS_BENCH_SEED || '1'));
  const tokenizer = options.realTokenizer
    ? { name: ENCODING, count: createTiktokenEstimator(ENCODING) }
    : undefined;
  const subject = await subjectOf(options);
  const { collectors, problems } = await sortRows(files, split);
  // Figures for part of the rows would look like figures for all of them.
  if (problems.length > 0) {
    for (const problem of problems.slice(0, MAX_PROBLEMS_SHOWN)) warn(problem);
    warn(`Nothing was measured, because of ${counted(problems.length, 'problem')} in the input.`);
    return EXIT.badInput;
  }
  if (collectors.length === 0)
    throw new OjasError(
      'INVALID_INPUT',
      split === undefined ? 'There are no rows to measure.' : `No row has the split "${split}".`,
    );
  checkOutputs([options.rows], files);

  const rows = options.rows === undefined ? undefined : new JsonlFile(options.rows);
  const suites: SuiteResult[] = [];
  try {
    for (const collector of collectors) {
      const suite = collector.suite(subject);
      if (process.stderr.isTTY) warn(`Measuring ${suite.name} on ${counted(collector.size, 'row')}...`);
      suites.push(
        await runSuite(suite, {
          seed,
          tokenizer,
          onRow: (row) => rows?.write({ suite: suite.name, ...row }),
        }),
      );
    }
  } finally {
    rows?.close();
  }
  print(
    options.json
      ? JSON.stringify({ suites }, null, 2)
      : suites
          .map((result) => renderMarkdown(result))
          .join('\n')
          .trimEnd(),
  );
  return EXIT.ok;
}
