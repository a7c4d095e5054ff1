import { type Severity, counted, formatCount } from '@ojas/core';
import type { ScanFinding, ScannedServer, ScanReport, ServerStatus } from '../scan-report.js';
import {
  caveatOf,
  contextTokensOf,
  headlineOf,
  hostsOf,
  placeOf,
  possibleCombinations,
  type ReportOptions,
  shownDetail,
  standingOf,
  subjectOf,
  tallyOf,
} from './wording.js';

type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green';

export interface TextOptions extends ReportOptions {
  /** Gets each piece of a line, and must escape whatever a terminal would obey. */
  show: (text: string, style?: Style) => string;
}

const STYLES: Record<Severity | ServerStatus, Style> = {
  critical: 'red',
  high: 'red',
  medium: 'yellow',
  low: 'dim',
  info: 'dim',
  clean: 'green',
  flagged: 'yellow',
  blocked: 'red',
  incomplete: 'red',
  skipped: 'dim',
};
const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red' };
const LABEL_WIDTH = 10;
const INDENT = ' '.repeat(2 + LABEL_WIDTH);

function findingLines(finding: ScanFinding, { show }: TextOptions): string[] {
  const { severity, rule, message, path, excerpt, modelSeverity } = finding;
  const subject = [subjectOf(finding), path].filter(Boolean).join(', ');
  const asides = [
    excerpt && JSON.stringify(excerpt),
    modelSeverity && `The model rated it ${modelSeverity}.`,
    caveatOf(finding),
  ];
  return [
    `  ${show(severity.padEnd(LABEL_WIDTH), STYLES[severity])}${show(rule, 'bold')}${subject && `  ${show(subject)}`}`,
    INDENT + show(message),
    ...asides.flatMap((text) => (text ? INDENT + show(text, 'dim') : [])),
    ...shownDetail(finding).map(
      (line) => INDENT + show(line, DIFF_STYLES[line.trimStart().charAt(0)] ?? 'dim'),
    ),
  ];
}

function serverLines(server: ScannedServer, { findings }: ScanReport, options: TextOptions): string[] {
  const { show } = options;
  const { id, status, snapshot, sources, launch, notes } = server;
  const contents = snapshot && [
    counted(snapshot.tools.length, 'tool'),
    counted(snapshot.prompts, 'prompt'),
    counted(snapshot.resources, 'resource'),
    `about ${counted(snapshot.contextTokens, 'token')}`,
  ];
  const facts = [...(contents ?? []), ...standingOf(server)].join(', ');
  const where = [hostsOf(server), ...sources.map((source) => placeOf(source, options))].filter(Boolean);
  return [
    `${show(id, 'bold')}  ${show(status, STYLES[status])}${facts && `  ${show(facts)}`}`,
    ...[where.join('  '), ...(launch ? [launch] : []), ...notes].map((text) => `  ${show(text, 'dim')}`),
    ...findings
      .filter((finding) => finding.server === id)
      .flatMap((finding) => findingLines(finding, options)),
    '',
  ];
}

/** The report for a terminal. */
export function scanToText(report: ScanReport, options: TextOptions): string {
  const { show } = options;
  const across = [
    ...report.findings
      .filter(({ server }) => server === undefined)
      .flatMap((finding) => findingLines(finding, options)),
    ...possibleCombinations(report).map((text) => `  ${show(text, 'dim')}`),
  ];
  const tokens = contextTokensOf(report);
  const cost = tokens > 0 ? ` About ${formatCount(tokens)} context tokens.` : '';
  return [
    ...report.servers.flatMap((server) => serverLines(server, report, options)),
    ...(across.length > 0 ? [show('All together', 'bold'), ...across, ''] : []),
    `${show(`${headlineOf(report)}.`, report.passed ? 'green' : 'red')} ${tallyOf(report)}.${cost}`,
    '',
  ].join('\n');
}
