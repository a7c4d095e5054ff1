import { type Channel, type ContextItem, type Finding, isAtLeast, type Verdict } from '@ojas/core';
import { headingOf } from '../inspection/heading.js';
import type { Inspector } from '../inspection/inspector.js';
import type { Subject } from '../inspection/subject.js';
import { scanSeam } from '../scan/index.js';

const ACTIONS = ['allow', 'flag', 'block'] as const;
/** A seam has findings and no score of its own. */
const SEAM_RISK = { weak: 0.5, strong: 0.9 };

/** An item with its parts scanned. A model reads the title too. */
export interface ReadItem {
  item: ContextItem;
  content: Subject;
  title?: Subject;
}

export function readItem(inspector: Inspector, item: ContextItem, channel: Channel): ReadItem {
  const content = inspector.read(item.content, channel, item);
  const heading = headingOf(item);
  return { item, content, title: heading ? inspector.read(heading, channel, item) : undefined };
}

/** Spans point into an item's content, so a finding from elsewhere names its place instead. */
function combine(own: Verdict, other: Verdict, place: string): Verdict {
  const added = other.findings.map(
    ({ span: _span, ...finding }): Finding => ({ ...finding, message: `${place}: ${finding.message}` }),
  );
  const stricter =
    ACTIONS.indexOf(other.action) > ACTIONS.indexOf(own.action) || (own.complete && !other.complete);
  return {
    action: stricter ? other.action : own.action,
    riskScore: Math.max(own.riskScore, other.riskScore),
    complete: own.complete && other.complete,
    findings: stricter ? [...added, ...own.findings] : [...own.findings, ...added],
  };
}

/** Judged as the item's own, so that its trust level and exceptions apply. */
function seamVerdict(inspector: Inspector, { content }: ReadItem, findings: Finding[]): Verdict {
  const riskScore = findings.some(({ severity }) => isAtLeast(severity, 'high'))
    ? SEAM_RISK.strong
    : SEAM_RISK.weak;
  return inspector.decide({ ...content, scan: { findings, riskScore, complete: true, windows: () => [] } });
}

function ownVerdict(inspector: Inspector, read: ReadItem, channel: Channel): Verdict {
  const verdict = inspector.decide(read.content);
  if (!read.title) return verdict;
  const titled = combine(verdict, inspector.decide(read.title), 'In the title or source');
  const seam = titled.action === 'block' ? [] : scanSeam(read.title.text(), read.item.content, channel);
  return seam.length > 0
    ? combine(titled, seamVerdict(inspector, read, seam), 'Across title and text')
    : titled;
}

/**
 * One verdict per item. Seams are checked between the items that will be neighbours once the withheld ones
 * are gone, since that is the text that the model reads.
 */
export function itemVerdicts(
  inspector: Inspector,
  reads: readonly ReadItem[],
  channel: Channel,
  isWithheld: (verdict: Verdict) => boolean,
): Verdict[] {
  const entries = reads.map((read) => ({ read, verdict: ownVerdict(inspector, read, channel) }));
  const passing: typeof entries = [];
  for (const entry of entries) {
    for (let previous = passing.at(-1); previous && !isWithheld(entry.verdict); previous = passing.at(-1)) {
      const seam = scanSeam(previous.read.item.content, entry.read.item.content, channel);
      if (seam.length === 0) break;
      for (const side of [previous, entry]) {
        side.verdict = combine(
          side.verdict,
          seamVerdict(inspector, side.read, seam),
          'With a neighbouring item',
        );
      }
      if (!isWithheld(previous.verdict)) break;
      passing.pop();
    }
    // An empty item separates nothing.
    if (!isWithheld(entry.verdict) && /\S/.test(entry.read.item.content)) passing.push(entry);
  }
  return entries.map(({ verdict }) => verdict);
}
