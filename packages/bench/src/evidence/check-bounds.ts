import { formatMeasure, formatValue, ROUNDING } from '../format-measure.js';
import { type Measure, meetsBar } from '../measure.js';

function isWithin({ value }: Measure, recorded: Measure): boolean {
  if (value === null || recorded.value === null) return value === recorded.value;
  // A bootstrap interval need not hold its own estimate.
  const ends = [
    recorded.value,
    recorded.interval?.low ?? recorded.value,
    recorded.interval?.high ?? recorded.value,
  ];
  return value >= Math.min(...ends) - ROUNDING && value <= Math.max(...ends) + ROUNDING;
}

/**
 * How a fresh run departs from a recorded one. A figure must stay in its recorded interval, or the same if it has
 * none, and must still meet a target that it met. A target that was already missed is no departure.
 */
export function checkBounds(recorded: readonly Measure[], fresh: readonly Measure[]): string[] {
  const departures = fresh.flatMap((measure) => {
    const before = recorded.find(({ name }) => name === measure.name);
    if (!before) return `"${measure.name}" has no recorded bounds.`;
    const now = `"${measure.name}" is now ${formatValue(measure)}`;
    if (!isWithin(measure, before)) return `${now}, and was recorded as ${formatMeasure(before)}.`;
    return meetsBar(before) && !meetsBar({ ...before, value: measure.value })
      ? `${now}, and misses a target that it met.`
      : [];
  });
  const gone = recorded.filter(({ name }) => !fresh.some((measure) => measure.name === name));
  return [...departures, ...gone.map(({ name }) => `"${name}" is no longer measured.`)];
}
