/** `text` is the source's slice from `start` to `end`, with no space around it. */
export interface Sentence {
  text: string;
  start: number;
  end: number;
}

// Every alternative consumes its whole run, so nothing is scanned twice.
const STOP = /\n|[。！？।॥؟۔]+[”’」』）]*|[.!?…]+["'”’»)\]]*/g;
const NEEDS_NO_SPACE = /^[\n。！？।॥؟۔]/;
const ABBREVIATION =
  /(?:^|[\s(."“])(?:[A-Z]|Mrs?|Ms|Dr|Prof|Rev|Gen|Sen|Rep|Gov|Col|Lt|Sgt|Capt|St|Mt|Jr|Sr|Fig|Vol|vs?|cf|e\.g|i\.e)$/;
const BEFORE_NUMBER = /\b(?:no|nos|pp?|ca?|approx|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/i;
const LIST_NUMBER = /^\s*\d{1,3}$/;
const LOOK_AROUND_CHARS = 8;

function endsSentence(text: string, sentenceStart: number, index: number, stop: string): boolean {
  if (NEEDS_NO_SPACE.test(stop)) return true;
  const after = text.slice(index + stop.length, index + stop.length + LOOK_AROUND_CHARS);
  if (/^\S/.test(after)) return false;
  const next = after.trimStart().charAt(0);
  const continuesInLowerCase = next !== next.toUpperCase();
  if (stop !== '.') return !continuesInLowerCase;

  const from = Math.max(sentenceStart, index - LOOK_AROUND_CHARS);
  const before = text.slice(from, index);
  if (ABBREVIATION.test(before) || (from === sentenceStart && LIST_NUMBER.test(before))) return false;
  if (/\d/.test(next)) return !BEFORE_NUMBER.test(before);
  // Text that is all in lower case still has sentences, so only a short word before the point continues one.
  return !(continuesInLowerCase && /(?:^|[\s.])(?:[a-z]|etc|al|inc|ltd|co|corp)$/i.test(before));
}

/**
 * Splits a text in any script, in linear time. A line break always ends a sentence. Decimal points,
 * initials, list numbers and common English abbreviations do not.
 */
export function sentences(text: string): Sentence[] {
  const found: Sentence[] = [];
  let from = 0;
  const closeAt = (end: number): void => {
    const unindented = text.slice(from, end).trimStart();
    const start = end - unindented.length;
    const sentence = unindented.trimEnd();
    if (sentence !== '') found.push({ text: sentence, start, end: start + sentence.length });
    from = end;
  };
  for (const { 0: stop, index } of text.matchAll(STOP)) {
    if (endsSentence(text, from, index, stop)) closeAt(index + stop.length);
  }
  closeAt(text.length);
  return found;
}
