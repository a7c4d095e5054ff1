import type { Hit } from './threats.js';

export const MOST_FINDINGS = 32;

/** Of two equal hits, the one that no classifier may clear comes first. */
export function strongestFirst(a: Hit, b: Hit): number {
  return b.risk - a.risk || Number(a.ambiguous ?? false) - Number(b.ambiguous ?? false);
}

/** The strongest hits of a scan. A flood of weak ones cannot push out a strong one. */
export class HitList {
  readonly hits: Hit[] = [];

  add(hit: Hit): void {
    const { hits } = this;
    // Pieces and windows overlap, so one attack can be met twice.
    const twin = hits.findIndex(
      ({ rule, start, end }) => rule === hit.rule && start < hit.end && hit.start < end,
    );
    const rival = twin >= 0 ? twin : MOST_FINDINGS - 1;
    if (rival < hits.length) {
      const other = hits[rival]!;
      const isFuller = twin >= 0 && hit.start === other.start && hit.end > other.end;
      const order = strongestFirst(hit, other);
      if (order > 0 || (order === 0 && !isFuller)) return;
      hits.splice(rival, 1);
    }
    const weaker = hits.findIndex((other) => strongestFirst(hit, other) < 0);
    hits.splice(weaker < 0 ? hits.length : weaker, 0, hit);
  }
}
