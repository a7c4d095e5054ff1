import type { MemoryKind } from '@ojas/core';

const OPENING_CHARS = 400;
const LIKING =
  /\b(?:I|we|user)(?:'d| would| really| usually| generally| always| much| do not| don't| does not| doesn't){0,2} (?:prefer|like|love|hate|dislike|enjoy|rather)s?\b(?! to know)|\b(?:my|our) (?:favou?rite|prefer)/i;
const STANDING_ORDER = /^(?:please,? )?(?:always|never(?! mind)|from now on|in (?:the )?future)\b/i;

/** An order that holds beyond the task in hand, such as "Always give prices in euros". */
export function isStandingOrder(text: string): boolean {
  return STANDING_ORDER.test(text);
}

export function kindOf(text: string): MemoryKind {
  const opening = text.slice(0, OPENING_CHARS).replaceAll('’', "'");
  return isStandingOrder(opening) || LIKING.test(opening) ? 'preference' : 'fact';
}
