import { toHtml, toSarif } from '@ojas/audit';
import { checkOutputs, writeOutput } from '../output-files.js';
import { warn } from '../terminal/output.js';
import type { OpenedTrails } from './open-trails.js';
import { version } from '../version.js';

export interface ReportOptions {
  html?: string;
  sarif?: string;
  run?: string;
}

export function writeReports(
  { trails, files, problems }: OpenedTrails,
  { html, sarif, run }: ReportOptions,
): void {
  checkOutputs([html, sarif], files);
  const write = (path: string, text: string): void => {
    writeOutput(path, text);
    warn(`Wrote ${path}.`);
  };
  if (html !== undefined) write(html, toHtml(trails, { problems, runId: run }));
  if (sarif !== undefined) {
    write(sarif, `${JSON.stringify(toSarif(trails, { problems, toolVersion: version }), null, 2)}\n`);
  }
}
