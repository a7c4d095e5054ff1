import { isAbsolute, relative } from 'node:path';
import { SEVERITIES, counted } from '@ojas/core';
import { HOSTS } from '../hosts/host-table.js';
import type { ScanFinding, ScannedServer, ScanReport } from '../scan-report.js';

export interface ReportOptions {
  /** Files inside this folder are named relative to it. */
  root?: string;
}

export const MAX_DETAIL_LINES = 200;

export function shownPath(file: string, { root }: ReportOptions): string {
  const inside = root === undefined ? file : relative(root, file);
  return inside.startsWith('..') || isAbsolute(inside) ? file : inside;
}

export function placeOf({ file, line }: Pick<ScanFinding, 'file' | 'line'>, options: ReportOptions): string {
  return file === undefined ? '' : `${shownPath(file, options)}:${line}`;
}

export function hostsOf({ sources }: ScannedServer): string {
  return HOSTS.filter(({ id }) => sources.some(({ host }) => host === id))
    .map(({ name }) => name)
    .join(', ');
}

/** Such as `tool read_file`. Empty for a finding about the whole server. */
export function subjectOf({ kind, name }: ScanFinding): string {
  if (kind === undefined) return '';
  return kind === 'server' || kind === 'instructions' ? kind : `${kind} ${name}`;
}

/** Why a finding does not count. */
export function caveatOf({ exception, advisory }: ScanFinding): string | undefined {
  if (exception !== undefined) return `Allowed: ${exception}`;
  return advisory ? 'Advice from the judge, which does not fail the scan.' : undefined;
}

export function shownDetail({ detail = [] }: ScanFinding): string[] {
  const left = detail.length - MAX_DETAIL_LINES;
  return left > 0
    ? [...detail.slice(0, MAX_DETAIL_LINES), `And ${counted(left, 'line')} more, in the JSON report.`]
    : detail;
}

const LOCK_STATES: Record<NonNullable<ScannedServer['lock']>, string> = {
  matches: 'matches the lock',
  differs: 'differs from the lock',
  absent: 'not in the lock',
  recorded: 'recorded in the lock',
  refused: 'not recorded',
  unchecked: 'only its launch matches the lock',
};

export function standingOf({ lock, approved, review }: ScannedServer): string[] {
  return [
    ...(lock ? [LOCK_STATES[lock]] : []),
    ...(approved === undefined ? [] : [approved ? 'approved' : 'not approved']),
    ...(review ? [`judge: ${review.verdict}`] : []),
  ];
}

export function contextTokensOf({ servers }: ScanReport): number {
  return servers.reduce((sum, { snapshot }) => sum + (snapshot?.contextTokens ?? 0), 0);
}

export function headlineOf({ passed, servers, findings, problems }: ScanReport): string {
  const failing = findings.filter(({ fails }) => fails).length;
  const inspected = servers.filter(({ snapshot, status }) => snapshot && status !== 'incomplete').length;
  const scope = `${inspected} of ${counted(servers.length, 'server')} inspected`;
  if (passed) return servers.length === 0 ? 'No MCP servers were found' : `Passed, with ${scope}`;
  return `Failed on ${failing > 0 ? counted(failing, 'finding') : `${counted(problems.length, 'problem')} in the input`}, with ${scope}`;
}

/** Such as `3 findings: 1 high, 2 low`. Every format has this line. */
export function tallyOf({ findings, counts }: ScanReport): string {
  const parts = SEVERITIES.filter((severity) => counts[severity] > 0).map(
    (severity) => `${counts[severity]} ${severity}`,
  );
  return `${counted(findings.length, 'finding')}${parts.length > 0 ? ': ' : ''}${parts.reverse().join(', ')}`;
}

/** The combinations that are no findings. */
export function possibleCombinations({ combinations }: ScanReport): string[] {
  return combinations
    .filter(({ status }) => status === 'possible')
    .map(({ servers, message }) => `Possible, for ${servers.join(', ')}. ${message}`);
}
