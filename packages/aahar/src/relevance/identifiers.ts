import { forEachWord, isStopWord, stem } from '@ojas/core';

const HUMP = /(?<=[a-z])(?=[A-Z])/;
/** A longer run of mixed case is a key or base64. */
const MAX_IDENTIFIER_CHARS = 48;
const NO_PARTS: readonly string[] = [];

/**
 * The words of a camel-case identifier in lower case, so that "retry policy" finds `RetryPolicy`. Any other
 * word has none, nor has a name whose only hump follows a "Mc" or an "i".
 */
export function partsOfIdentifier(text: string, start: number, end: number): readonly string[] {
  if (end - start > MAX_IDENTIFIER_CHARS) return NO_PARTS;
  for (let index = start + 3; index < end - 1; index++) {
    const code = text.charCodeAt(index);
    if (code > 90 || code < 65 || text.charCodeAt(index - 1) < 97) continue;
    const parts = text.slice(start, end).split(HUMP);
    return parts.map((part) => part.toLowerCase());
  }
  return NO_PARTS;
}

/** The distinct terms of a text that are `wanted`, with those inside identifiers. */
export function termsAmong(text: string, wanted: ReadonlyMap<string, unknown>): string[] {
  const found = new Set<string>();
  const note = (word: string): void => {
    if (!isStopWord(word) && wanted.has(stem(word))) found.add(stem(word));
  };
  forEachWord(text, (word, start, end) => {
    note(word);
    for (const part of partsOfIdentifier(text, start, end)) note(part);
  });
  return [...found];
}
