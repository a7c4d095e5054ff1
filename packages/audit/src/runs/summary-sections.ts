import { compareSeverity, type Severity, counted, formatCount } from '@ojas/core';
import { html } from '../page/html.js';
import type { PageSection } from '../page/html-page.js';
import { badge, label, meter, note } from '../page/parts.js';
import { table } from '../page/table.js';
import type { CheckedRun } from './checked-run.js';
import { healthTone } from './run-sections.js';

const MAX_RULES = 40;
const BAND = 20;

export function rulesSection(runs: readonly CheckedRun[]): PageSection | undefined {
  const rules = new Map<
    string,
    { rule: string; severity: Severity; findings: number; runs: Set<CheckedRun> }
  >();
  for (const run of runs) {
    for (const { rule, severity } of run.findings) {
      const row = rules.get(rule) ?? { rule, severity, findings: 0, runs: new Set() };
      if (compareSeverity(severity, row.severity) > 0) row.severity = severity;
      row.findings++;
      row.runs.add(run);
      rules.set(rule, row);
    }
  }
  if (rules.size === 0) return undefined;
  const body = table(
    [...rules.values()].sort((a, b) => compareSeverity(b.severity, a.severity) || b.runs.size - a.runs.size),
    [
      {
        heading: 'Rule',
        cell: ({ rule, severity }) => html`<code>${label(rule)}</code> ${badge(severity, severity)}`,
      },
      { heading: 'Findings', style: 'number wide', cell: ({ findings }) => formatCount(findings) },
      {
        heading: 'Runs',
        style: 'number',
        cell: (row) => meter(row.runs.size / runs.length, formatCount(row.runs.size)),
      },
    ],
    { limit: MAX_RULES, what: 'rules, gravest first' },
  );
  return { heading: 'What went wrong', body };
}

export function originsSection(runs: readonly CheckedRun[]): PageSection | undefined {
  const agents = new Map<string, number>();
  for (const { origin } of runs) if (origin) agents.set(origin.agent, (agents.get(origin.agent) ?? 0) + 1);
  // An agent with no name goes by its role, which alone tells the reader nothing.
  if ([...agents.keys()].every((agent) => agent === 'assistant')) return undefined;
  const body = table(
    [...agents].sort((a, b) => b[1] - a[1]),
    [
      { heading: 'Most likely origin', cell: ([agent]) => label(agent) },
      {
        heading: 'Runs',
        style: 'number',
        cell: ([, count]) => meter(count / runs.length, formatCount(count), 'bad'),
      },
    ],
    { limit: 10, what: 'agents' },
  );
  return { heading: 'Where it began', body };
}

export function healthSection(runs: readonly CheckedRun[]): PageSection | undefined {
  const scores = runs.flatMap(({ health }) => health.score ?? []);
  if (scores.length === 0) return undefined;
  const bands = [0, 1, 2, 3, 4].map((band) => ({
    low: band * BAND,
    count: scores.filter((score) => Math.min(4, Math.floor(score / BAND)) === band).length,
  }));
  const most = Math.max(...bands.map(({ count }) => count));
  const bars = bands.map(
    ({ low, count }) => html`<div class="${healthTone(low)}"><b>${formatCount(count)}</b>
      <svg aria-hidden="true" height="${1 + Math.round((90 * count) / most)}"></svg>${low}–${low + BAND}</div>`,
  );
  const unscored = runs.length - scores.length;
  return {
    heading: 'Runs by health',
    body: [
      html`<div class="histogram">${bars}</div>`,
      unscored > 0 && note(`Too short to score: ${counted(unscored, 'run')}.`),
    ],
  };
}
