const MAX_SENTENCE_CHARS = 400;
const NOT = "(?:do not|don['’]t|does not|doesn['’]t)";
const CANNOT = "(?:cannot|can['’]t|could not|couldn['’]t|unable to|not able to)";
const SOURCE = '(?:passages?|context|documents?|text|sources?|article|information|data)';

const DECLINES = new RegExp(
  [
    `\\b(?:i|we) ${NOT} (?:know|have (?:enough|sufficient|any|that|the|access))\\b`,
    `(?:^|\\b(?:i|we)(?: am| are| was|['’]m|['’]re)? )${CANNOT} (?:answer|say|tell|determine|find|confirm|verify|provide|be sure)\\b`,
    `\\bi(?: am|['’]m) (?:not sure|not certain|unsure)\\b|\\bi have no (?:idea|information)\\b`,
    `\\b${SOURCE} (?:\\w{1,12} ){0,2}${NOT} (?:\\w{1,12} )?(?:say|mention|contain|provide|specify|state|include|answer|cover)\\b`,
    `\\b(?:not enough|insufficient|no) information (?:\\w{1,12} )?(?:to|in|about|on)\\b`,
    `\\bnot (?:mentioned|stated|specified|provided|given) in the (?:\\w{1,12} )?${SOURCE}\\b|\\bcannot be (?:determined|answered)\\b`,
    "^(?:unknown|n/a|no answer|(?:i(?: am|['’]m) )?sorry)[.!]?$",
  ].join('|'),
  'i',
);
const GOES_ON = /\b(?:but|however|though|although|probably|likely|maybe|perhaps|guess|believe)\b|;/i;

/** Whether a sentence declines to answer. "I am not sure, but it was 1925" does not. */
export function isAbstention(sentence: string): boolean {
  if (sentence.length > MAX_SENTENCE_CHARS) return false;
  const match = DECLINES.exec(sentence);
  return match !== null && !GOES_ON.test(sentence.slice(match.index));
}
