import { formatCount } from '@ojas/core';
/** Made on first use: loading the locale data would slow every hook that only writes a trail. */

/** Two decimals, or two digits where those would hide a small number such as a p-value. */
export function formatNumber(value: number): string {
  if (Number.isInteger(value)) return formatCount(value);
  return Math.abs(value) < 0.1 ? String(Number(value.toPrecision(2))) : value.toFixed(2);
}

/** `loop_detected` and `effectSize` become "loop detected" and "effect size". */
export function inWords(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')
    .replaceAll('_', ' ')
    .toLowerCase();
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
