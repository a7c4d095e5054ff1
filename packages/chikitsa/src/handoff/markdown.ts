import { excerpt } from '@ojas/core';

/** Controls, and the invisible characters that reorder text or hide a message in it. Joiners are spelling. */
const HIDDEN = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu;

/**
 * Any text as one code span. Inside it Markdown reads no markup, HTML or bare link, and with no line break
 * and no run of backticks as long as its fence, the text cannot end it.
 */
export function quote(text: string, maxChars = 2000): string {
  const line = excerpt(text, maxChars)
    .replace(/\s+/g, ' ')
    .replace(HIDDEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`)
    .trim();
  if (line === '') return '(blank)';
  const longestRun = (line.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

/** A heading over a list of the last `maxItems`, or nothing if there are no items. */
export function section(title: string, items: readonly string[], maxItems = Infinity): string[] {
  if (items.length === 0) return [];
  const shown = items.slice(-maxItems);
  const earlier = items.length - shown.length;
  const lines = [...(earlier > 0 ? [`(${earlier} earlier, not shown)`] : []), ...shown];
  return [`## ${title}\n\n${lines.map((line) => `- ${line}`).join('\n')}`];
}
