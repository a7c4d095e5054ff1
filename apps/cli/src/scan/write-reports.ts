import { type ScanReport, scanToHtml, scanToMarkdown, scanToSarif, scanToText } from '@ojas/firewall';
import { checkOutputs, writeOutput } from '../output-files.js';
import { paint } from '../terminal/format.js';
import { printable } from '../terminal/printable.js';
import type { Format, ScanFlags } from './scan-flags.js';
import { version } from '../version.js';

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2).split('\n').map(printable).join('\n')}\n`;
}

const WRITERS: Record<Format, (report: ScanReport, root: string) => string> = {
  terminal: (report, root) =>
    scanToText(report, {
      root,
      show: (text, style) => (style ? paint(style, printable(text)) : printable(text)),
    }),
  json,
  sarif: (report, root) => json(scanToSarif(report, { root, toolVersion: version })),
  markdown: (report, root) => scanToMarkdown(report, { root }),
  html: (report, root) => scanToHtml(report, { root }),
};

/** Standard output comes first, so that a bad path does not lose the report. No report replaces one of `inputs`. */
export function writeReports(report: ScanReport, flags: ScanFlags, inputs: readonly string[]): void {
  const root = process.cwd();
  process.stdout.write(WRITERS[flags.format](report, root));
  checkOutputs([flags.sarif, flags.html, flags.markdown], inputs);
  for (const format of ['sarif', 'html', 'markdown'] as const) {
    const path = flags[format];
    if (path !== undefined) writeOutput(path, WRITERS[format](report, root));
  }
}
