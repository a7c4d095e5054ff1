import { runsToHtml, runsToSarif } from '@ojas/audit';
import type { ReadProblem } from '@ojas/traces';
import { describeProblem } from '../for-each-run.js';
import { checkOutputs, writeOutput } from '../output-files.js';
import type { RunReport } from './run-report.js';
import { version } from '../version.js';

export interface ReportPaths {
  html?: string;
  sarif?: string;
}

/** The files that `--html` and `--sarif` name. Reports are kept only if there is one to write. */
export class ReportFiles {
  readonly #paths: ReportPaths;
  readonly #runs: RunReport[] | undefined;

  /** Refuses a bad path at once, and not after a long replay. */
  constructor({ html, sarif }: ReportPaths, inputs: readonly string[]) {
    checkOutputs([html, sarif], inputs);
    this.#paths = { html, sarif };
    this.#runs = html === undefined && sarif === undefined ? undefined : [];
  }

  add(report: RunReport): void {
    this.#runs?.push(report);
  }

  write(unread: readonly ReadProblem[]): void {
    const { html, sarif } = this.#paths;
    const runs = this.#runs ?? [];
    const problems = unread.map(describeProblem);
    if (html !== undefined) writeOutput(html, runsToHtml(runs, { problems }));
    if (sarif !== undefined) {
      const log = runsToSarif(runs, { problems, toolVersion: version });
      writeOutput(sarif, `${JSON.stringify(log, null, 2)}\n`);
    }
  }
}
