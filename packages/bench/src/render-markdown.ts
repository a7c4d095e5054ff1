import { type Measure, meetsBar } from './measure.js';
import type { SuiteResult } from './results-file.js';

const digits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
} as Intl.NumberFormatOptions);

function figure(value: number, unit: string | undefined): string {
  return unit === 'share' ? `${digits.format(100 * value)}%` : digits.format(value);
}

function barCell(measure: Measure): string {
  const { bar, unit } = measure;
  if (!bar) return '';
  const bounds = [];
  if (bar.atLeast !== undefined) bounds.push(`at least ${figure(bar.atLeast, unit)}`);
  if (bar.atMost !== undefined) bounds.push(`at most ${figure(bar.atMost, unit)}`);
  return `${bounds.join(', ')}: ${meetsBar(measure) ? 'met' : '**missed**'}`;
}

function row(measure: Measure): string {
  const { name, value, unit, interval, n } = measure;
  const suffix = unit && unit !== 'share' ? ` ${unit}` : '';
  const cells = [
    name.replace(/[\\|<`[]/g, '\\$&').replace(/\s+/g, ' '),
    value === null ? 'unknown' : `${figure(value, unit)}${suffix}`,
    interval ? `${figure(interval.low, unit)} to ${figure(interval.high, unit)}` : '',
    digits.format(n),
    barCell(measure),
  ];
  return `| ${cells.join(' | ')} |`;
}

/** One suite as a Markdown section: its method, then each figure with its interval and sample size. */
export function renderMarkdown(result: SuiteResult): string {
  return [
    `## ${result.name}`,
    '',
    result.method,
    '',
    '| Measure | Value | 95% interval | n | Target |',
    '| --- | --- | --- | --- | --- |',
    ...result.measures.map(row),
    '',
    `Seed ${result.seed}. ${result.machine}.`,
    '',
  ].join('\n');
}
