import { compareSeverity, SEVERITIES, counted, formatCount } from '@ojas/core';
import { severityColumn, withHiddenCount } from '../terminal/findings.js';
import { formatDollars, formatScore, paint } from '../terminal/format.js';
import { printable } from '../terminal/printable.js';
import type { Reporter } from './reporter.js';
import type { RunFinding, RunReport } from './run-report.js';
import type { Summary } from './summary.js';

const MAX_FINDINGS_SHOWN = 8;

function findingLine({ step, severity, rule, message }: RunFinding): string {
  return `  step ${String(step).padEnd(4)}${severityColumn(severity)}${printable(`${rule}: ${message}`)}`;
}

function findingLines(findings: readonly RunFinding[]): string[] {
  const worst = findings
    .toSorted((a, b) => compareSeverity(b.severity, a.severity))
    .slice(0, MAX_FINDINGS_SHOWN);
  const lines = findings.filter((finding) => worst.includes(finding)).map(findingLine);
  return withHiddenCount(lines, findings.length);
}

function tokensText(input: number, output: number): string {
  return `${formatCount(input)} tokens in, ${formatCount(output)} out`;
}

function wasteText(calls: number, tokens: number): string {
  return `${counted(calls, 'call')} wasted (about ${counted(tokens, 'token')})`;
}

function originLines({ origin }: RunReport): string[] {
  if (!origin) return [];
  const others = origin.alternatives.map(({ agent, step }) => `"${agent}" at step ${step}`).join(', or ');
  return [
    printable(
      `  The trouble most likely began with "${origin.agent}" at step ${origin.step}. ${origin.reason}`,
    ),
    ...(others ? [paint('dim', printable(`  If not, look at ${others}.`))] : []),
  ];
}

function runLines(report: RunReport): string[] {
  const { id, file, line, health, usage, cost, stop } = report;
  const facts = [
    `${counted(report.toolCalls, 'tool call')}, ${formatCount(report.toolErrors)} failed`,
    `${tokensText(usage.inputTokens, usage.outputTokens)}${usage.estimated ? ' (estimated)' : ''}`,
    cost.usd !== null && formatDollars(cost.usd),
    cost.wastedCalls > 0 && wasteText(cost.wastedCalls, cost.wastedTokens),
  ];
  return [
    `${paint('bold', printable(id))}  ${paint('dim', printable(line === undefined ? file : `${file}:${line}`))}`,
    `  health ${formatScore(health.score)}. ${printable(health.reasons.join(' '))}`.trimEnd(),
    `  ${facts.filter(Boolean).join('; ')}`,
    ...findingLines(report.findings),
    ...(stop
      ? [paint('red', `  Ojas would have stopped this run at step ${stop.step} (${stop.rule}).`)]
      : []),
    ...originLines(report),
  ];
}

function summaryLines(summary: Summary, problems: number): string[] {
  const severities = SEVERITIES.toReversed()
    .filter((severity) => summary.findings[severity] > 0)
    .map((severity) => `${formatCount(summary.findings[severity])} ${severity}`);
  const estimated =
    summary.runsEstimated > 0 ? ` (estimated for ${counted(summary.runsEstimated, 'run')})` : '';
  const cost =
    summary.costUsd === null
      ? 'unknown; give prices with --config'
      : `${formatDollars(summary.costUsd)} for the ${counted(summary.runsPriced, 'run')} with a price`;
  const rows = {
    Health: `${formatScore(summary.meanHealth)}, the mean of ${counted(summary.runsScored, 'run')}`,
    Findings: severities.join(', ') || 'none',
    Injections: `in ${counted(summary.runsWithInjections, 'run')}`,
    Loops: `in ${counted(summary.runsWithLoops, 'run')}`,
    Stopped: counted(summary.runsStopped, 'run'),
    Tools: `${counted(summary.toolCalls, 'call')}, ${formatCount(summary.toolErrors)} failed`,
    Usage: tokensText(summary.inputTokens, summary.outputTokens) + estimated,
    Cost: cost,
    Waste: wasteText(summary.wastedCalls, summary.wastedTokens),
  };
  const unread = problems > 0 ? `, and met ${counted(problems, 'problem')} in the input (see above)` : '';
  return [
    paint('bold', `Checked ${counted(summary.runs, 'run')}${unread}.`),
    ...(summary.runs > 0 ? Object.entries(rows).map(([label, text]) => `  ${label.padEnd(12)}${text}`) : []),
  ];
}

export const textReporter: Reporter = {
  run: (report) => `${runLines(report).join('\n')}\n\n`,
  end: (summary, problems) => `${summaryLines(summary, problems.length).join('\n')}\n`,
};
