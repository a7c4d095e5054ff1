import type { ReadProblem } from '@ojas/traces';
import type { RunReport } from './run-report.js';
import type { Summary } from './summary.js';

/** Turns reports into text as they come, so that output of any length needs no memory. */
export interface Reporter {
  run(report: RunReport): string;
  end(summary: Summary, problems: readonly ReadProblem[]): string;
}
