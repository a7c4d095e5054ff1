import type { ContextItem, OmissionReason } from '@ojas/core';
import type { Candidate } from './candidate.js';

export function countByReason(candidates: readonly Candidate[]): Partial<Record<OmissionReason, number>> {
  const counts: Partial<Record<OmissionReason, number>> = {};
  for (const { omission } of candidates) {
    if (omission) counts[omission.reason] = (counts[omission.reason] ?? 0) + 1;
  }
  return counts;
}

/** Gives counts only: the ids and titles of what was left out are text that nobody vouched for. */
export function omissionMarker(candidates: readonly Candidate[]): ContextItem | undefined {
  const total = candidates.filter(({ omission }) => omission).length;
  if (total === 0) return undefined;
  const reasons = Object.entries(countByReason(candidates)).map(
    ([reason, count]) => `${count} ${reason.replace('_', ' ')}`,
  );
  return {
    id: 'ojas:omitted',
    source: 'ojas',
    content: `[ojas:omitted ${total} items: ${reasons.join(', ')}]`,
  };
}
