import type { OmissionReason } from '@ojas/core';
import type { Settings } from '../policy.js';
import type { Pile } from '../relevance/pile.js';
import { appraise, type Conditions, type Reading } from './appraise.js';
import { bestFirst, type Candidate, unitsOf } from './candidate.js';
import { omitDuplicates } from './duplicates.js';
import { isNoise } from './noise.js';

function newestVersions(candidates: readonly Candidate[]): Map<string, number> {
  const newest = new Map<string, number>();
  for (const { item, timeMs } of candidates) {
    if (timeMs !== undefined) newest.set(item.id, Math.max(timeMs, newest.get(item.id) ?? timeMs));
  }
  return newest;
}

/** One member under the threshold takes its group along, since that is final. Other faults must be shared. */
function keepGroupsWhole(candidates: readonly Candidate[]): void {
  for (const group of unitsOf(candidates.filter(({ item }) => item.group !== undefined))) {
    const refused = group.some(({ omission }) => omission?.reason === 'below_threshold');
    if (refused) for (const member of group) member.omission ??= { reason: 'group_omitted' };
    else if (group.some(({ omission }) => !omission)) for (const member of group) member.omission = undefined;
  }
}

export function omitRepeats(candidates: readonly Candidate[], pile: Pile, settings: Settings): void {
  // Stand-ins look alike whatever they stand for, and a group can neither lose a member nor be relied on to fit.
  const comparable = candidates.filter(
    ({ item, omission, pinned }) => !omission && !item.resolveContent && (pinned || item.group === undefined),
  );
  omitDuplicates(comparable.sort(bestFirst), pile, settings.duplicateThreshold);
}

/** Weighs the items, and marks those that no budget would bring in. */
export function applyRules(reading: Reading, conditions: Conditions): Candidate[] {
  const { relevanceThreshold, maxAgeMs = Infinity } = conditions.settings;
  const candidates = appraise(reading, conditions);
  const newest = newestVersions(candidates);

  const faultOf = (candidate: Candidate, index: number): OmissionReason | undefined => {
    const { item, timeMs, passage } = candidate;
    if ((item.relevanceScore ?? Infinity) < relevanceThreshold) return 'below_threshold';
    if (
      timeMs !== undefined &&
      timeMs < Math.max(conditions.nowMs - maxAgeMs, newest.get(item.id) as number)
    ) {
      return 'stale';
    }
    if (!item.resolveContent && isNoise(candidate, reading.pile)) return 'noise';
    const vouchedFor = item.relevanceScore !== undefined || item.tier === 'hot';
    const blankStandIn = item.resolveContent && passage.terms.length + passage.title.length === 0;
    return reading.text?.[index]?.onTopic === false && !vouchedFor && !blankStandIn ? 'off_topic' : undefined;
  };
  candidates.forEach((candidate, index) => {
    const reason = candidate.pinned ? undefined : faultOf(candidate, index);
    if (reason) candidate.omission = { reason };
  });
  keepGroupsWhole(candidates);
  omitRepeats(candidates, reading.pile, conditions.settings);
  return candidates;
}
