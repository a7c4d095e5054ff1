import { type AuditTrail, toJson, traceBreach, traceBreaches } from '@ojas/audit';
import { isAtLeast, OjasError, type Severity, counted } from '@ojas/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { print } from '../terminal/output.js';
import { printable } from '../terminal/printable.js';
import { damageLines, findingLines, integrityLines, titleLine, traceLines } from './audit-text.js';
import { type OpenedTrails, openTrails, type SourceOptions } from './open-trails.js';
import { type ReportOptions, writeReports } from './write-reports.js';

export interface AuditOptions extends SourceOptions, ReportOptions {
  json: boolean;
  failOn?: Severity;
}

/** What a command makes of one trail. */
interface Outcome {
  data: object;
  lines: string[];
  failed: boolean;
}

/** With `--run`, only the trails that hold that run. A damaged one may. */
async function openRun(paths: readonly string[], options: AuditOptions): Promise<OpenedTrails> {
  const opened = await openTrails(paths, options);
  const { run } = options;
  if (run === undefined || opened.trails.length === 0) return opened;
  const trails = opened.trails.filter((trail) => trail.hasRun(run) || !trail.integrity.valid);
  if (trails.length === 0) throw new OjasError('NOT_FOUND', `No trail has a run "${run}".`);
  return { ...opened, trails };
}

function conclude(
  { trails, problems }: OpenedTrails,
  { json }: AuditOptions,
  judge: (trail: AuditTrail) => Outcome,
): ExitCode {
  const outcomes = trails.map((trail) => ({ trail, ...judge(trail) }));
  const failures = outcomes.filter(({ failed }) => failed).length;
  if (json) print(printable(JSON.stringify({ trails: outcomes.map(({ data }) => data), problems })));
  else {
    for (const { trail, lines } of outcomes) print(titleLine(trail), ...lines);
    if (trails.length > 1)
      print(
        `${counted(trails.length, 'trail')}, of which ${failures} ${failures === 1 ? 'needs' : 'need'} attention.`,
      );
    if (trails.length + problems.length === 0) print('The database holds no sessions.');
  }
  if (problems.length > 0) return EXIT.badInput;
  return failures > 0 ? EXIT.findings : EXIT.ok;
}

export async function verify(paths: readonly string[], options: AuditOptions): Promise<ExitCode> {
  return conclude(await openTrails(paths, options), options, (trail) => ({
    data: { name: trail.name, events: trail.events.length, integrity: trail.integrity },
    lines: integrityLines(trail),
    failed: !trail.integrity.valid,
  }));
}

export async function trace(paths: readonly string[], options: AuditOptions): Promise<ExitCode> {
  return conclude(await openRun(paths, options), options, (trail) => {
    const { name, integrity } = trail;
    const found = traceBreach(trail, { runId: options.run });
    const total = found.breached && options.run === undefined ? traceBreaches(trail).length : 0;
    return {
      data: { name, integrity, trace: found },
      lines: [
        ...(found.breached ? damageLines(trail) : []),
        ...traceLines(found),
        ...(total > 1
          ? [
              `  This is the first of ${total} breaches. "ojas audit report" lists them, and --run picks a run.`,
            ]
          : []),
      ],
      failed: found.breached || found.stop !== undefined || !integrity.valid,
    };
  });
}

export async function report(paths: readonly string[], options: AuditOptions): Promise<ExitCode> {
  const { failOn = 'high', run } = options;
  const opened = await openRun(paths, options);
  // An earlier report is worth more than one of nothing.
  if (opened.trails.length > 0 || opened.problems.length === 0) writeReports(opened, options);
  return conclude(opened, options, (trail) => {
    const data = toJson(trail, { runId: run });
    return {
      data,
      lines: [printable(`  ${data.trace.summary}`), ...findingLines(data.findings)],
      failed: data.findings.some(({ severity }) => isAtLeast(severity, failOn)),
    };
  });
}
