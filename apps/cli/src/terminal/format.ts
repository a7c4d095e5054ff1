import { styleText } from 'node:util';

const money = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 4 });

export function formatDollars(dollars: number): string {
  return `$${money.format(dollars)}`;
}

export function formatScore(score: number | null): string {
  return score === null ? 'unknown' : `${Math.round(score)}/100`;
}

/** Plain unless standard output is a terminal that wants colour. */
export function paint(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}
