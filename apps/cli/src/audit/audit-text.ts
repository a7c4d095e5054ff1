import { counted } from '@ojas/core';
import type { AuditTrail, BreachTrace, ReportFinding, TracedScore } from '@ojas/audit';
import { severityColumn, withHiddenCount } from '../terminal/findings.js';
import { paint } from '../terminal/format.js';
import { printable } from '../terminal/printable.js';

const MAX_FINDINGS_SHOWN = 20;
const MAX_CAUSES_SHOWN = 12;

const OUTCOMES = {
  open: 'The breaker was still open when the trail ended.',
  escalated: 'It was escalated, and only a reset ends that.',
  recovered: 'The run recovered.',
  reset: 'The breaker was reset.',
};

const short = (value: number): string => String(Number(value.toPrecision(2)));
const field = (name: string, text: string): string => printable(`  ${name.padEnd(21)}${text}`);

export function titleLine({ name }: AuditTrail): string {
  return paint('bold', printable(name));
}

export function integrityLines(trail: AuditTrail): string[] {
  const { events, integrity } = trail;
  const { valid, anchor, head } = integrity;
  const count = counted(events.length, 'event');
  const start =
    anchor.seq > 0 ? [`  It starts after ${counted(anchor.seq, 'event')} that it does not hold.`] : [];
  if (valid && events.length === 0) return ['  The trail is empty: it holds no events.', ...start];
  if (valid)
    return [
      `  ${paint('green', 'Intact')}: ${count}.`,
      ...start,
      printable(`  Head: ${head.seq}:${head.hash}`),
    ];
  return [...damageLines(trail), ...start, `  Read: ${count}.`];
}

export function damageLines({ damage }: AuditTrail): string[] {
  return damage.map((text) => `  ${paint('red', 'Damaged')}: ${printable(text)}`);
}

function named({ node, axis, step }: TracedScore): string {
  return `${node}, on the axis "${axis}", at step ${step}`;
}

function arithmetic({ weight, magnitude, contribution }: TracedScore): string {
  return `weight ${short(weight)} x magnitude ${short(magnitude)} = ${short(contribution)}`;
}

function originLines(origin: TracedScore): string[] {
  const { message, probe, location } = origin;
  const evidence =
    probe &&
    `effect size ${short(probe.effectSize)} (95% interval ${short(probe.interval.low)} to ${short(probe.interval.high)}), adjusted p ${short(probe.adjustedPValue)}`;
  const place = location && [location.file, location.line].filter(Boolean).join(':');
  return [
    field('Earliest cause', named(origin)),
    ...[evidence ?? message, place].flatMap((text) => (text ? field('', text) : [])),
  ];
}

export function traceLines(trace: BreachTrace): string[] {
  const summary = printable(`  ${trace.summary}`);
  if (!trace.breached) {
    const causes = trace.stop?.causes ?? [];
    const more = causes.length > MAX_CAUSES_SHOWN ? ', and more' : '';
    return causes.length > 0
      ? [summary, field('Events behind it', causes.slice(0, MAX_CAUSES_SHOWN).join(', ') + more)]
      : [summary];
  }
  const { runId, origin, contributor, lineage, drivers, outcome } = trace;
  return [
    summary,
    ...(runId === undefined ? [] : [field('Run', runId)]),
    ...(origin ? originLines(origin) : []),
    ...(contributor ? [field('Largest contributor', named(contributor))] : []),
    ...(lineage.length > 1 ? [field('Path', lineage.map(({ node }) => node).join(' -> '))] : []),
    ...drivers.map((score, index) =>
      field(index === 0 ? 'Scores' : '', `${score.node} (${score.axis}): ${arithmetic(score)}`),
    ),
    field('Outcome', OUTCOMES[outcome]),
  ];
}

function findingLine({ severity, rule, message, logical = [], properties = {} }: ReportFinding): string {
  const { action, onlyObserved, occurrences } = properties;
  const subject = logical.at(-1);
  const notes = [
    subject &&
      subject.kind !== 'agent' &&
      !message.includes(subject.name) &&
      `${subject.kind} "${subject.name}"`,
    onlyObserved && typeof action === 'string' && `would ${action}`,
    typeof occurrences === 'number' && counted(occurrences, 'time'),
  ].filter((note) => typeof note === 'string');
  const suffix = notes.length > 0 ? ` (${notes.join(', ')})` : '';
  return `  ${severityColumn(severity)}${printable(`${rule}: ${message}${suffix}`)}`;
}

export function findingLines(findings: readonly ReportFinding[]): string[] {
  const lines = findings.slice(0, MAX_FINDINGS_SHOWN).map(findingLine);
  return withHiddenCount(lines, findings.length);
}
