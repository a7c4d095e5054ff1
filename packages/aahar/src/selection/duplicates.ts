import type { Pile } from '../relevance/pile.js';
import type { Candidate } from './candidate.js';
import { isDecisive } from './decisive-terms.js';
import { repeats } from './repeats.js';
import { SketchIndex } from './sketch-index.js';

/** Leaves out each candidate that repeats an earlier one, so pass the best first. */
export function omitDuplicates(candidates: readonly Candidate[], pile: Pile, threshold: number): void {
  const decisive = pile.stems.map(isDecisive);
  const index = new SketchIndex(candidates.length);
  candidates.forEach((candidate, at) => {
    index.sketch(at, candidate.passage.terms, decisive);
    // A sketch is rough, so only what falls far short of the threshold skips the exact test.
    const original = (candidate.pinned ? [] : index.alike(at, threshold / 2))
      .map((earlier) => candidates[earlier] as Candidate)
      .find((earlier) => repeats(candidate, earlier, pile, threshold));
    if (original) candidate.omission = { reason: 'duplicate', duplicateOf: original.item.id };
    else index.add(at);
  });
}
