import { isStandingOrder, kindOf } from '../meaning/memory-kind.js';
import { isAboutRelative } from '../meaning/relatives.js';
import { splitSpeaker } from '../meaning/speaker.js';

/** What a memory's text is like, apart from its topic. */
export interface Traits {
  /** Who spoke, if it is a line of a chat. */
  readonly speaker: string | undefined;
  readonly isStandingOrder: boolean;
  readonly isPreference: boolean;
  /** It asks something, so the next memory may be the answer. */
  readonly asks: boolean;
  /** The speaker tells of themselves: "I", "my" or "we". */
  readonly isPersonal: boolean;
  /** It opens with someone else, as in "My brother works at Acme". */
  readonly isAboutRelative: boolean;
  readonly hasFigure: boolean;
  readonly tellsTime: boolean;
}

const PERSONAL = /\b(?:I|my|we|our)\b/i;
const FIGURE =
  /\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|thirty|hundred|twice)\b/i;
const TIME =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this|past) (?:night|morning|week|weekend|month|year|summer|winter|spring|fall|autumn|mon|tues?|wed|thu|thurs|fri|sat|sun)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may \d+|june|july|august|september|october|november|december|(?:19|20)\d\d|(?:day|week|month|year)s)\b/i;

export function traitsOf(text: string): Traits {
  const { speaker, body } = splitSpeaker(text);
  return {
    speaker,
    // Between friends, "Always happy to help" and "Never give up" order nothing.
    isStandingOrder: isStandingOrder(body) && (speaker ?? 'user') === 'user',
    isPreference: kindOf(body) === 'preference',
    asks: body.includes('?'),
    isPersonal: PERSONAL.test(body),
    isAboutRelative: isAboutRelative(body),
    hasFigure: FIGURE.test(body),
    tellsTime: TIME.test(body),
  };
}
