import { OjasError } from '@ojas/core';
import { type ReadProblem, type Run, readRuns } from '@ojas/traces';
import { outputDrained, warn } from './terminal/output.js';
import { ProgressBar } from './terminal/progress-bar.js';

export function describeProblem({ file, line, message }: ReadProblem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

/**
 * Visits each run in the named files, under a progress bar. What cannot be read or replayed is reported on stderr
 * as it is met, and returned. `visit` calls `clearProgress` before it prints.
 */
export async function forEachRun(
  files: readonly string[],
  visit: (run: Run, clearProgress: () => void) => Promise<void>,
): Promise<ReadProblem[]> {
  const bar = new ProgressBar();
  const problems: ReadProblem[] = [];
  const report = (problem: ReadProblem): void => {
    problems.push(problem);
    bar.clear();
    warn(describeProblem(problem));
  };

  let share: number | undefined;
  let runs = 0;
  const sources = files.map((file) => (file === '-' ? { name: 'stdin', stream: process.stdin } : file));
  const results = readRuns(sources, {
    onProgress({ bytesRead, totalBytes }) {
      share = totalBytes ? Math.min(1, bytesRead / totalBytes) : undefined;
      bar.update(share, runs);
    },
  });
  try {
    for await (const result of results) {
      if (result.type === 'problem') {
        report(result.problem);
        continue;
      }
      try {
        await visit(result.run, () => bar.clear());
      } catch (error) {
        if (!(error instanceof OjasError)) throw error;
        report({ file: result.run.file, line: result.run.line, message: error.message });
      }
      bar.update(share, ++runs);
      await outputDrained();
    }
  } finally {
    bar.clear();
  }
  return problems;
}
