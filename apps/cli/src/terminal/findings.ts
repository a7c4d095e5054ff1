import { isAtLeast, type Severity, formatCount } from '@ojas/core';
import { paint } from './format.js';

/** Coloured, and padded so that what follows lines up. */
export function severityColumn(severity: Severity): string {
  const colour = isAtLeast(severity, 'high') ? 'red' : severity === 'medium' ? 'yellow' : 'dim';
  return paint(colour, severity.padEnd(9));
}

/** The lines of the findings that are shown, and a count of the rest. */
export function withHiddenCount(lines: string[], total: number): string[] {
  const hidden = total - lines.length;
  return hidden > 0
    ? [...lines, paint('dim', `  and ${formatCount(hidden)} more; --json lists them all`)]
    : lines;
}
