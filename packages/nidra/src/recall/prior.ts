import type { Query } from './query.js';
import type { Document } from './search-index.js';

const FACTORS = {
  /** A standing order applies whenever its subject comes up, though it shares few words with the request. */
  standingOrder: 1.9,
  preferenceForAdvice: 1.6,
  kindOfAnswer: 1.3,
  namedSpeaker: 1.6,
  personal: 1.15,
  someoneElse: 0.5,
  /** A turn that only asks holds the words of the answer, and not the answer. */
  mereQuestion: 0.75,
};

/** How much likelier a memory is to be wanted for the kind of text it is, whatever words it matches. */
export function prior(document: Document, query: Query): number {
  const { speaker } = document;
  const applies: Record<keyof typeof FACTORS, boolean> = {
    standingOrder: document.isStandingOrder,
    preferenceForAdvice: document.isPreference && query.wantsAdvice,
    kindOfAnswer: query.wantsTime ? document.tellsTime : query.wantsFigure && document.hasFigure,
    mereQuestion: speaker !== undefined && document.asks && !document.isPersonal,
    namedSpeaker: speaker !== undefined && speaker === query.speaker,
    personal: document.isPersonal && (query.isAboutSelf || query.speaker !== undefined),
    someoneElse: query.isAboutSelf && !query.mentionsRelative && document.isAboutRelative,
  };
  let factor = 1;
  for (const name of Object.keys(applies) as (keyof typeof FACTORS)[])
    if (applies[name]) factor *= FACTORS[name];
  return factor;
}
