import { isAtLeast, counted, formatCount } from '@ojas/core';
import { htmlPage, type Page } from '../page/html-page.js';
import { label } from '../page/parts.js';
import type { CheckedRun } from './checked-run.js';
import { findingsOf, placeOf, runsSection, verdictOf } from './run-sections.js';
import { healthSection, originsSection, rulesSection } from './summary-sections.js';

type Body = Pick<Page, 'title' | 'lead' | 'sections'>;

function statusOf(runs: readonly CheckedRun[], isIncomplete: boolean): Page['status'] {
  const findings = runs.flatMap((run) => run.findings);
  if (findings.some(({ severity }) => isAtLeast(severity, 'high'))) return { label: 'Findings', tone: 'bad' };
  if (findings.length > 0 || runs.some(({ origin }) => origin)) return { label: 'Findings', tone: 'warn' };
  if (isIncomplete) return { label: 'Incomplete', tone: 'warn' };
  return runs.length === 0 ? { label: 'No data', tone: 'neutral' } : { label: 'Clean', tone: 'good' };
}

function statsOf(runs: readonly CheckedRun[]): Page['stats'] {
  const total = (count: (run: CheckedRun) => number | null | undefined): number =>
    runs.reduce((sum, run) => sum + (count(run) ?? 0), 0);
  const scored = total(({ health }) => Number(health.score !== null));
  const priced = total(({ cost }) => Number(cost?.usd != null));
  const calls = total(({ toolCalls }) => toolCalls);
  const wasted = total(({ cost }) => cost?.wastedTokens);
  const dollars = total(({ cost }) => cost?.usd);
  return [
    {
      label: runs.length > 1 ? 'Mean health' : 'Health',
      value: scored > 0 ? `${Math.round(total(({ health }) => health.score) / scored)}/100` : 'unknown',
    },
    runs.length > 1 && {
      label: 'Would have been stopped',
      value: formatCount(total(({ stop }) => Number(stop !== null))),
    },
    calls > 0 && {
      label: 'Tool calls failed',
      value: `${formatCount(total(({ toolErrors }) => toolErrors))} of ${formatCount(calls)}`,
    },
    {
      label: runs.some(({ usage }) => usage.estimated) ? 'Tokens, estimated' : 'Tokens',
      value: formatCount(total(({ usage }) => usage.inputTokens + usage.outputTokens)),
    },
    wasted > 0 && { label: 'Tokens wasted', value: formatCount(wasted) },
    priced > 0 && {
      label: priced < runs.length ? `Cost of ${counted(priced, 'priced run')}` : 'Cost',
      value: `$${dollars.toFixed(dollars < 1 ? 4 : 2)}`,
    },
  ].filter((stat) => stat !== false);
}

function oneRun(run: CheckedRun): Body {
  const verdict = verdictOf(run);
  return {
    title: `${run.findings.length === 0 ? 'No findings' : counted(run.findings.length, 'finding')} in ${label(run.id)}`,
    lead: placeOf(run),
    sections: [
      verdict.length > 0 && { heading: 'Verdict', body: verdict },
      { heading: 'Findings', body: findingsOf(run) },
    ],
  };
}

function manyRuns(runs: readonly CheckedRun[]): Body {
  if (runs.length === 0) return { title: 'There were no runs to check', sections: [] };
  const troubled = runs.filter(({ findings }) => findings.length > 0).length;
  return {
    title: `${troubled === 0 ? 'No findings in' : `Findings in ${formatCount(troubled)} of`} ${counted(runs.length, 'run')}`,
    sections: [originsSection(runs), rulesSection(runs), healthSection(runs), runsSection(runs)],
  };
}

/** A page about one run, or a summary of many that stays small however many there are. */
export function runsToHtml(
  runs: readonly CheckedRun[],
  { problems = [] }: Pick<Page, 'problems'> = {},
): string {
  return htmlPage({
    kind: 'Run check',
    ...(runs.length === 1 ? oneRun(runs[0] as CheckedRun) : manyRuns(runs)),
    status: statusOf(runs, problems.length > 0),
    stats: runs.length > 0 ? statsOf(runs) : [],
    problems,
  });
}
