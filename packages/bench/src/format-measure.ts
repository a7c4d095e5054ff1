import type { Measure } from './measure.js';

/** Sums of floats may differ in their last digits between versions of Node. */
export const ROUNDING = 1e-9;

const digits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
  signDisplay: 'negative',
} as Intl.NumberFormatOptions);

export function formatCount(count: number): string {
  return digits.format(count);
}

export function formatNumber(value: number, unit: string | undefined): string {
  if (unit !== 'share') return digits.format(value);
  const percent = digits.format(100 * value);
  // "100%" claims that nothing was missed.
  return percent === '100' && value < 1 - ROUNDING ? '>99.9%' : `${percent}%`;
}

export function formatValue({ value, unit }: Measure): string {
  if (value === null) return 'unknown';
  return `${formatNumber(value, unit)}${unit && unit !== 'share' ? ` ${unit}` : ''}`;
}

export function formatInterval({ interval, unit }: Measure): string {
  return interval ? `${formatNumber(interval.low, unit)} to ${formatNumber(interval.high, unit)}` : '';
}

/** As in `90.1% (88.9% to 91.2%, n = 2,400)`. */
export function formatMeasure(measure: Measure): string {
  const basis = [formatInterval(measure), `n = ${formatCount(measure.n)}`].filter(Boolean);
  return `${formatValue(measure)} (${basis.join(', ')})`;
}
