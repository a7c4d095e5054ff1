import type { Document } from './search-index.js';

const SITTING_MS = 3_600_000;
/** The share of a match that passes to a memory from those one, two and three places before or after it. */
const SHARES = {
  notes: { previous: [0.4, 0.2], next: [0.35, 0.2] },
  chat: { previous: [0.55, 0.45, 0.25], next: [0.45, 0.35, 0.2] },
};
/** "What did you paint?" holds the words, and "A sunset" the answer. */
const SHARE_FROM_QUESTION = 0.8;

export type Neighbour = readonly [document: Document, share: number];

/** Whether a memory may be wanted for its neighbours' words alone. A list of separate notes is not. */
export function leansOnContext(document: Document, isChat: boolean): boolean {
  return isChat && document.speaker !== undefined;
}

/** The memories stored next to one, in the same sitting. */
export function neighboursOf(document: Document, isChat: boolean): Neighbour[] {
  const isTurn = leansOnContext(document, isChat);
  const found: Neighbour[] = [];
  for (const side of ['previous', 'next'] as const) {
    let other: Document | undefined = document;
    for (const share of SHARES[isTurn ? 'chat' : 'notes'][side]) {
      other = other[side];
      if (!other || Math.abs(other.timeMs - document.timeMs) > SITTING_MS) break;
      const isAnswered =
        isTurn && other === document.previous && other.asks && other.speaker !== document.speaker;
      found.push([other, isAnswered ? SHARE_FROM_QUESTION : share]);
    }
  }
  return found;
}
