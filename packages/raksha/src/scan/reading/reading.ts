import type { Span } from '@ojas/core';

/** Text as a model would understand it, with the way back to the text that it was decoded from. */
export interface Reading {
  text: string;
  toSource: (span: Span) => Span;
}

export function literalReading(text: string): Reading {
  return { text, toSource: (span) => span };
}

const NO_EDITS: Int32Array = new Int32Array(0);

function doubled(values: Int32Array): Int32Array {
  const larger = new Int32Array(Math.max(16, 2 * values.length));
  larger.set(values);
  return larger;
}

/** Replaces each match of a global pattern. Returns the same reading if nothing changed. */
export function rewrite(source: Reading, pattern: RegExp, replace: (match: string) => string): Reading {
  // Four numbers an edit: its start and end in the new text, then in the source.
  let edits = NO_EDITS;
  let count = 0;
  let shift = 0;
  const text = source.text.replace(pattern, (match: string, at: number) => {
    const replacement = replace(match);
    if (replacement === match) return match;
    if (4 * count === edits.length) edits = doubled(edits);
    const index = 4 * count++;
    edits[index] = at + shift;
    edits[index + 1] = at + shift + replacement.length;
    edits[index + 2] = at;
    edits[index + 3] = at + match.length;
    shift += replacement.length - match.length;
    return replacement;
  });
  if (count === 0) return source;

  /** The source of the character at `at`: a whole edit, or one character. */
  const locate = (at: number): Span => {
    let low = 0;
    let high = count;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (edits[4 * middle]! <= at) low = middle + 1;
      else high = middle;
    }
    if (low === 0) return { start: at, end: at + 1 };
    const [, end = 0, sourceStart = 0, sourceEnd = 0] = edits.subarray(4 * low - 4, 4 * low);
    if (at < end) return { start: sourceStart, end: sourceEnd };
    return { start: sourceEnd + at - end, end: sourceEnd + at - end + 1 };
  };
  return {
    text,
    toSource: ({ start, end }) => source.toSource({ start: locate(start).start, end: locate(end - 1).end }),
  };
}
