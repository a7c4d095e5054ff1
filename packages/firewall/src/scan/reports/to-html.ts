import { formatCount } from '@ojas/core';
import { findingsList, type Html, html, htmlPage } from '@ojas/audit';
import type { ScanFinding, ScannedServer, ScanReport, ServerStatus } from '../scan-report.js';
import { toReportFinding } from './report-finding.js';
import {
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

const MAX_FINDINGS = 1000;
const COSTLIEST_TOOLS = 10;
const TONES: Record<ServerStatus, string> = {
  clean: 'good',
  flagged: 'warn',
  blocked: 'bad',
  incomplete: 'bad',
  skipped: 'neutral',
};

function figure(count: number | undefined, kind = ''): Html {
  return html`<td class="number ${kind}">${count === undefined ? '–' : formatCount(count)}</td>`;
}

function serverRow(server: ScannedServer, options: ReportOptions): Html {
  const { id, status, snapshot, sources, launch, notes } = server;
  const where = [hostsOf(server), ...sources.map((source) => placeOf(source, options))].filter(Boolean);
  return html`<tr>
    <td><b>${id}</b> <span class="note">${where.join(' · ')}</span>
      ${launch && html`<div class="note"><code>${launch}</code></div>`}
      ${notes.map((note) => html`<div class="note">${note}</div>`)}</td>
    <td><span class="badge ${TONES[status]}">${status}</span>
      ${standingOf(server).map((text) => html`<div class="note">${text}</div>`)}</td>
    ${figure(snapshot?.tools.length)}${figure(snapshot?.prompts, 'wide')}${figure(snapshot?.resources, 'wide')}
    ${figure(snapshot?.contextTokens)}
  </tr>`;
}

function serverTable({ servers }: ScanReport, options: ReportOptions): Html {
  return html`<table>
    <tr><th>Server</th><th>Status</th><th class="number">Tools</th><th class="number wide">Prompts</th>
      <th class="number wide">Resources</th><th class="number">Tokens</th></tr>
    ${servers.map((server) => serverRow(server, options))}
  </table>`;
}

function detailBlock(finding: ScanFinding): Html {
  const subject = [finding.server, subjectOf(finding)].filter(Boolean).join(', ');
  return html`<details open><summary>${subject}: <code>${finding.rule}</code></summary><pre>${shownDetail(finding).join('\n')}</pre></details>`;
}

function costTable({ servers }: ScanReport): Html | undefined {
  const tools = servers.flatMap(({ id, snapshot }) => snapshot?.tools.map((tool) => ({ ...tool, id })) ?? []);
  const rows = tools
    .sort((a, b) => b.contextTokens - a.contextTokens)
    .slice(0, COSTLIEST_TOOLS)
    .map(
      ({ id, name, contextTokens }) =>
        html`<tr><td><code>${name}</code></td><td>${id}</td>${figure(contextTokens)}</tr>`,
    );
  if (rows.length === 0) return undefined;
  return html`<p class="note">An estimate of what each definition adds to every request.</p>
    <table><tr><th>Tool</th><th>Server</th><th class="number">Tokens</th></tr>${rows}</table>`;
}

/** The report as one page, with no script and nothing loaded from outside. */
export function scanToHtml(report: ScanReport, options: ReportOptions = {}): string {
  const { passed, servers, findings, problems, failOn } = report;
  const details = findings.filter(({ detail }) => detail?.length).slice(0, MAX_FINDINGS);
  const possible = possibleCombinations(report);
  const costs = costTable(report);
  const listed = findingsList(
    findings.map((finding) => toReportFinding(finding, options)),
    MAX_FINDINGS,
  );
  return htmlPage({
    kind: 'MCP server scan',
    title: headlineOf(report),
    status: passed ? { label: 'Passed', tone: 'good' } : { label: 'Failed', tone: 'bad' },
    lead: `${tallyOf(report)}. The scan fails from ${failOn} up.`,
    stats: [
      { label: 'Servers', value: servers.length },
      { label: 'Blocked', value: servers.filter(({ status }) => status === 'blocked').length },
      {
        label: 'Tools',
        value: formatCount(servers.reduce((sum, { snapshot }) => sum + (snapshot?.tools.length ?? 0), 0)),
      },
      { label: 'Context tokens', value: formatCount(contextTokensOf(report)) },
    ],
    problems,
    sections: [
      { heading: 'Findings', body: listed },
      details.length > 0 && { heading: 'Differences and output', body: details.map(detailBlock) },
      servers.length > 0 && { heading: 'Servers', body: serverTable(report, options) },
      costs && { heading: 'Costliest tools', body: costs },
      possible.length > 0 && {
        heading: 'Dangerous combinations',
        body: possible.map((text) => html`<p>${text}</p>`),
      },
    ],
    footer: 'A scan reads what servers advertise, and calls no tool. It does not vouch for their code.',
  });
}
