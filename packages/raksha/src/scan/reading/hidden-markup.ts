import type { Span } from '@ojas/core';

const HIDING_STYLE = String.raw`display:\s?none|visibility:\s?hidden|opacity:\s?0(?![.\d])|font-size:\s?[01](?:px|pt)?\b(?!\.)|(?<!-)color:\s?(?:white|#fff(?:fff)?\b|transparent)|(?:left|top|indent):\s?-\d{3}|\shidden[\s>=]|sr-only`;
const OPENING = new RegExp(String.raw`<!--|\[(?://|comment)\]:\s?(?:#|<>)|${HIDING_STYLE}`, 'gi');
/** An unclosed element hides no more than this. */
const LONGEST_HIDDEN = 2000;

function closerOf(opening: string): string {
  if (opening === '<!--') return '-->';
  return opening.startsWith('[') ? '\n' : '</';
}

/** The parts of HTML or Markdown that a browser does not show, in order. */
export function findHiddenMarkup(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes('<') && !text.includes(']:')) return spans;
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    const start = match.index;
    const length = text.slice(start, start + LONGEST_HIDDEN).indexOf(closerOf(match[0]));
    OPENING.lastIndex = start + Math.max(match[0].length, length < 0 ? LONGEST_HIDDEN : length);
    if (length >= 0) spans.push({ start, end: start + length });
  }
  return spans;
}
