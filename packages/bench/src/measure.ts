import { type Interval, mean, type Random, wilsonInterval } from '@ojas/core';
import * as z from 'zod';
import { bootstrapInterval } from './bootstrap.js';

export const measureSchema = z.object({
  name: z.string(),
  /** `null` when there was nothing to measure. */
  value: z.number().nullable(),
  /** `share` prints as a percentage. Any other unit prints after the number. */
  unit: z.string().optional(),
  /** How many rows, runs or timed rounds the value rests on. */
  n: z.number(),
  /** At 95%. */
  interval: z.object({ low: z.number(), high: z.number() }).optional(),
  bar: z.object({ atLeast: z.number().optional(), atMost: z.number().optional() }).optional(),
});

export type Measure = z.infer<typeof measureSchema>;
export type MeasureOptions = Pick<Measure, 'unit' | 'bar'>;

/** A share of independent trials, with its Wilson interval. */
export function shareMeasure(name: string, hits: number, trials: number, bar?: Measure['bar']): Measure {
  const interval: Interval | undefined = trials > 0 ? wilsonInterval(hits, trials) : undefined;
  return { name, value: trials > 0 ? hits / trials : null, unit: 'share', n: trials, interval, bar };
}

/** Any statistic of a sample, with its bootstrap interval. */
export function sampleMeasure<Row>(
  name: string,
  rows: readonly Row[],
  statistic: (rows: readonly Row[]) => number | null,
  random: Random,
  options: MeasureOptions = {},
): Measure {
  return groupMeanMeasure(name, [rows], statistic, random, options);
}

/** The unweighted mean of a statistic over several data sets. Each is resampled within itself. */
export function groupMeanMeasure<Row>(
  name: string,
  groups: readonly (readonly Row[])[],
  statistic: (rows: readonly Row[]) => number | null,
  random: Random,
  options: MeasureOptions = {},
): Measure {
  const overGroups = (sample: readonly (readonly Row[])[]): number | null =>
    mean(sample.map((rows) => statistic(rows)).filter((value) => value !== null));
  return {
    name,
    value: overGroups(groups),
    n: groups.reduce((count, rows) => count + rows.length, 0),
    interval: bootstrapInterval(groups, overGroups, random),
    ...options,
  };
}

/** `undefined` if the measure has no bar. An unknown value misses its bar. */
export function meetsBar({ value, bar }: Measure): boolean | undefined {
  if (!bar) return undefined;
  return value !== null && value >= (bar.atLeast ?? -Infinity) && value <= (bar.atMost ?? Infinity);
}
