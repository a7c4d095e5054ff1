import { terms } from '@ojas/core';
import { assertionOf, replaces } from './assertion.js';

/** `duplicate`: the newer adds nothing. `conflict`: it contradicts or replaces the older. */
export type MemoryRelation = 'duplicate' | 'conflict' | 'unrelated';

export interface Comparison {
  relation: MemoryRelation;
  /** Why, in plain English. */
  basis: string;
}

export function compareTexts(older: string, newer: string): Comparison {
  if (terms(older).join() === terms(newer).join())
    return { relation: 'duplicate', basis: 'The words are the same.' };
  const [before, after] = [assertionOf(older), assertionOf(newer)];
  if (before && after && before.matter === after.matter && replaces(after, before)) {
    return { relation: 'conflict', basis: 'They give one thing two values.' };
  }
  return { relation: 'unrelated', basis: 'Each says something of its own.' };
}
