import { formatCount } from '@ojas/core';
import { escapeMarkdown as md } from '@ojas/audit';
import type { ScanFinding, ScannedServer, ScanReport } from '../scan-report.js';
import {
  caveatOf,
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

function serverRow(server: ScannedServer): string {
  const { id, status, snapshot } = server;
  const counts = [snapshot?.tools.length, snapshot?.prompts, snapshot?.resources, snapshot?.contextTokens];
  const cells = [md(id), hostsOf(server), [status, ...standingOf(server)].join(', ')];
  return `| ${[...cells, ...counts.map((count) => (count === undefined ? '' : formatCount(count)))].join(' | ')} |`;
}

/** Details are escaped like all else, and not fenced: a server's text could close a fence. */
function findingItem(finding: ScanFinding, options: ReportOptions): string {
  const { severity, rule, server, path, message, excerpt, modelSeverity } = finding;
  const where = [server, subjectOf(finding), path, placeOf(finding, options)].filter(Boolean).join(', ');
  const asides = [
    excerpt && `"${excerpt}"`,
    modelSeverity && `The model rated it ${modelSeverity}.`,
    caveatOf(finding),
  ];
  return [
    `- **${severity}** ${md(rule)}${where && ` (${md(where)})`}: ${md(message)}`,
    ...[...asides, ...shownDetail(finding)].flatMap((text) => (text ? `  - ${md(text)}` : [])),
  ].join('\n');
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${heading}`, lines.join('\n')] : [];
}

/** The report for a pull request or a job's summary. */
export function scanToMarkdown(report: ScanReport, options: ReportOptions = {}): string {
  const { servers, findings, problems } = report;
  const bullets = (texts: readonly string[]): string[] => texts.map((text) => `- ${md(text)}`);
  const head = [
    '| Server | Hosts | Status | Tools | Prompts | Resources | Context tokens |',
    '| --- | --- | --- | ---: | ---: | ---: | ---: |',
  ];
  const blocks = [
    '# MCP server scan',
    `**${headlineOf(report)}.** ${tallyOf(report)}.`,
    ...section('Not read', bullets(problems)),
    ...section('Servers', servers.length > 0 ? [...head, ...servers.map(serverRow)] : []),
    ...section(
      'Findings',
      findings.map((finding) => findingItem(finding, options)),
    ),
    ...section(
      'Notes',
      bullets([
        ...servers.flatMap(({ id, notes }) => notes.map((note) => `${id}: ${note}`)),
        ...possibleCombinations(report),
      ]),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
