import { compareSeverity, type Severity, counted } from '@ojas/core';
import { findingsList } from '../page/findings-list.js';
import { type Html, type HtmlValue, html } from '../page/html.js';
import type { PageSection } from '../page/html-page.js';
import { badge, callout, cutNote, label, meter, note, passage, type Tone } from '../page/parts.js';
import { inWords } from '../text/format.js';
import { type CheckedRun, toReportFinding } from './checked-run.js';

const MAX_RUNS = 100;
const MAX_FINDINGS_PER_RUN = 10;
const MAX_REASONS = 5;

export function healthTone(score: number): Tone {
  if (score < 40) return 'bad';
  return score < 60 ? 'warn' : 'good';
}

function gravest({ findings }: CheckedRun): Severity {
  return findings.reduce<Severity>(
    (most, { severity }) => (compareSeverity(severity, most) > 0 ? severity : most),
    'info',
  );
}

/** Where the run went wrong, where it would have been stopped, and why it scored as it did. */
export function verdictOf({ origin, stop, health }: CheckedRun): HtmlValue[] {
  const reasons = (health.reasons ?? [])
    .slice(0, MAX_REASONS)
    .map((reason) => html`<li>${passage(reason)}</li>`);
  return [
    origin &&
      callout(
        'bad',
        `Most likely origin: ${label(origin.agent)}, at step ${origin.step}.`,
        passage(origin.reason ?? ''),
      ),
    stop &&
      callout(
        'warn',
        `Ojas would have stopped it at step ${stop.step}.`,
        `The rule is "${label(inWords(stop.rule))}".`,
      ),
    reasons.length > 0 && callout('neutral', 'Behind its health score:', html`<ul>${reasons}</ul>`),
  ].filter(Boolean);
}

export function findingsOf(run: CheckedRun, limit?: number): Html {
  // The run and its file are named above the list, and need not be in each row.
  const findings = run.findings.map((finding) => {
    const { logical = [], file: _file, ...rest } = toReportFinding(run, finding);
    return { ...rest, logical: logical.slice(1), properties: { step: finding.step } };
  });
  return findingsList(findings, limit);
}

export function placeOf({ file, line }: CheckedRun): string {
  return label([file, line].filter(Boolean).join(':'), 200);
}

function runDetails(run: CheckedRun): Html {
  const { id, health, findings, usage, stop } = run;
  const score =
    health.score === null
      ? 'health unknown'
      : meter(health.score / 100, String(Math.round(health.score)), healthTone(health.score));
  return html`<details><summary><span class="run"><b>${label(id)}</b>
    ${stop && badge('warn', 'would stop')}${findings.length > 0 && badge(gravest(run), counted(findings.length, 'finding'))}
    <span>${score}</span></span></summary>
    ${note([placeOf(run), counted(usage.inputTokens + usage.outputTokens, 'token')].filter(Boolean).join(' · '))}
    ${verdictOf(run)}${findings.length > 0 && findingsOf(run, MAX_FINDINGS_PER_RUN)}</details>`;
}

export function runsSection(runs: readonly CheckedRun[]): PageSection {
  const worst = runs
    .map((run) => ({ run, severity: gravest(run), score: run.health.score ?? 100 }))
    .sort((a, b) => compareSeverity(b.severity, a.severity) || a.score - b.score)
    .slice(0, MAX_RUNS);
  return {
    heading: 'Runs',
    body: [
      note('Gravest first, with health out of 100. Open one for its findings.'),
      worst.map(({ run }) => runDetails(run)),
      cutNote(worst.length, runs.length, 'runs'),
    ],
  };
}
