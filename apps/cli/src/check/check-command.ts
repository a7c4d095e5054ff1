import { isAtLeast, SEVERITIES, type Severity } from '@ojas/core';
import { readConfig } from '../config/read-config.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { forEachRun } from '../for-each-run.js';
import { jsonReporter } from './json-reporter.js';
import { replayRun } from './replay-run.js';
import { Summary } from './summary.js';
import { textReporter } from './text-reporter.js';

export interface CheckOptions {
  json: boolean;
  failOn: Severity;
  config?: string;
}

export async function check(files: readonly string[], options: CheckOptions): Promise<ExitCode> {
  const config = readConfig(options.config);
  const reporter = options.json ? jsonReporter() : textReporter;
  const summary = new Summary();

  const problems = await forEachRun(files, (run, clearProgress) => {
    const { report } = replayRun(run, config);
    summary.add(report);
    if (process.stdout.isTTY) clearProgress();
    process.stdout.write(reporter.run(report));
  });
  process.stdout.write(reporter.end(summary, problems));

  if (problems.length > 0) return EXIT.badInput;
  const failed = SEVERITIES.some(
    (severity) => isAtLeast(severity, options.failOn) && summary.findings[severity] > 0,
  );
  return failed ? EXIT.findings : EXIT.ok;
}
