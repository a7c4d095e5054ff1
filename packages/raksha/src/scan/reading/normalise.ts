import type { Span } from '@ojas/core';
import { unescapeOnce } from './escapes.js';
import { foldOddCharacters } from './odd-characters.js';
import { literalReading, type Reading } from './reading.js';

/** JSON within JSON doubles its backslashes at each level, so honest text is never nested this deep. */
export const MOST_LAYERS = 8;

export interface Normalised extends Reading {
  /** False if there were more layers of escapes than are taken off. */
  complete: boolean;
}

export function normalise(text: string, onInvisibleText: (span: Span) => void): Normalised {
  let reading = literalReading(text);
  for (let layer = 0; ; layer++) {
    const next = foldOddCharacters(unescapeOnce(reading), onInvisibleText);
    if (next === reading || layer === MOST_LAYERS)
      return { text: reading.text, toSource: reading.toSource, complete: next === reading };
    reading = next;
  }
}
