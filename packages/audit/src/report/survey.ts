import { type KnownHealthEvent, counted } from '@ojas/core';
import { type Breach, findBreaches } from '../breach/breaches.js';
import { NetworkRecord } from '../breach/network-record.js';
import { eventFindings } from '../findings/event-findings.js';
import { gravestFirst, type ReportFinding } from '../findings/finding.js';
import { mergeRepeats } from '../findings/merge-repeats.js';
import { networkFindings } from '../findings/network-findings.js';
import type { AuditTrail } from '../trail/audit-trail.js';
import { readableEvents } from '../trail/known-events.js';

export const DAMAGE_RULE = 'trail_damaged';

/** All that the exports say about one trail, gathered once. */
export interface Survey {
  trail: AuditTrail;
  events: readonly KnownHealthEvent[];
  network: NetworkRecord;
  breaches: readonly Breach[];
  /** Gravest first. */
  findings: readonly ReportFinding[];
  /** Why the survey may have missed something. */
  problems: readonly string[];
}

function damageFindings(trail: AuditTrail): ReportFinding[] {
  const { valid, problem, gaps } = trail.integrity;
  if (valid) return [];
  const seq = Math.min(gaps[0]?.fromSeq ?? Infinity, problem?.seq ?? Infinity);
  return [
    {
      rule: DAMAGE_RULE,
      severity: 'critical',
      message: trail.damage.join(' '),
      logical: [{ kind: 'trail', name: trail.name }],
      ...trail.locate(seq),
      identity: [trail.name],
      properties: { event: seq, reason: problem?.reason ?? 'missing' },
    },
  ];
}

export function survey(trail: AuditTrail): Survey {
  const events = readableEvents(trail);
  const network = new NetworkRecord(events);
  const breaches = findBreaches(network);
  const findings = [
    ...damageFindings(trail),
    ...networkFindings({ trail, network }, breaches),
    ...eventFindings(trail, events),
  ];
  const skipped = trail.events.length - events.length;
  const problems = trail.damage;
  if (skipped > 0)
    problems.push(`Left out for want of fields that the report needs: ${counted(skipped, 'event')}.`);
  return { trail, events, network, breaches, findings: gravestFirst(mergeRepeats(findings)), problems };
}

/** The findings and problems of several trails, as one report gives them. */
export function combine(
  surveys: readonly Survey[],
  unread: readonly string[] = [],
): Pick<Survey, 'findings' | 'problems'> {
  const named = ({ trail, problems }: Survey): readonly string[] =>
    surveys.length === 1 ? problems : problems.map((problem) => `${trail.name}: ${problem}`);
  return {
    findings: gravestFirst(mergeRepeats(surveys.flatMap(({ findings }) => findings))),
    problems: [...surveys.flatMap(named), ...unread],
  };
}
