import type { ContextItem, Omission } from '@ojas/core';
import type { Passage } from '../relevance/pile.js';

/** An item, with what is known of it so far. */
export interface Candidate {
  item: ContextItem;
  passage: Passage;
  tokens: number;
  timeMs: number | undefined;
  /** 0 to 1, or `null` with neither a query nor a score. */
  relevance: number | null;
  /** What age, distrust and risk leave of the item's worth, 0 to 1. */
  soundness: number;
  /** Pinned itself, or in a group with an item that is. */
  pinned: boolean;
  /** Set by the first rule that leaves it out. */
  omission?: Omit<Omission, 'id' | 'tokens'>;
}

const UNKNOWN_RELEVANCE = 0.5;
const TIER_ORDER = { hot: 1, warm: 2, cold: 3 };

export function worthOf({ relevance, soundness }: Candidate): number {
  return (relevance ?? UNKNOWN_RELEVANCE) * soundness;
}

/** Lower goes first, whatever the worth: pinned, hot, warm, cold. */
export function precedenceOf({ pinned, item }: Candidate): number {
  return pinned ? 0 : TIER_ORDER[item.tier ?? 'warm'];
}

/** Pinned items keep the caller's order, since they are often instructions that build on each other. */
export function bestFirst(a: Candidate, b: Candidate): number {
  return precedenceOf(a) - precedenceOf(b) || (a.pinned ? 0 : worthOf(b) - worthOf(a));
}

/** What is kept or left out together: each group in the caller's order, and each loose item alone. */
export function unitsOf(candidates: readonly Candidate[]): Candidate[][] {
  const units: Candidate[][] = [];
  const groups = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    const { group } = candidate.item;
    const known = group === undefined ? undefined : groups.get(group);
    if (known) known.push(candidate);
    else {
      const unit = [candidate];
      units.push(unit);
      if (group !== undefined) groups.set(group, unit);
    }
  }
  return units;
}
