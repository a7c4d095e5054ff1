import { quantile, ratio } from '@ojas/core';
import type { TaskRecord } from './task-history.js';

const HOUR_MS = 3_600_000;

export interface VelocityStats {
  tasks: number;
  successRate: number | null;
  medianMs: number | null;
  p90Ms: number | null;
  /** Tasks ended, well or badly, from the start of the first to the end of the last. */
  tasksPerHour: number | null;
}

const startOf = ({ atMs, durationMs = 0 }: TaskRecord): number => atMs - durationMs;

function tasksPerHour(tasks: readonly TaskRecord[]): number | null {
  if (tasks.length === 0) return null;
  const first = tasks.reduce((earliest, task) => (startOf(task) < startOf(earliest) ? task : earliest));
  const endMs = tasks.reduce((latest, { atMs }) => Math.max(latest, atMs), -Infinity);
  // An untimed first task only starts the clock: its work was done before the span.
  const counted = first.durationMs === undefined ? tasks.length - 1 : tasks.length;
  return ratio(counted * HOUR_MS, endMs - startOf(first));
}

export function velocityStats(tasks: readonly TaskRecord[]): VelocityStats {
  const durations = tasks.flatMap(({ durationMs }) => durationMs ?? []);
  return {
    tasks: tasks.length,
    successRate: ratio(tasks.filter(({ success }) => success).length, tasks.length),
    medianMs: quantile(durations, 0.5),
    p90Ms: quantile(durations, 0.9),
    tasksPerHour: tasksPerHour(tasks),
  };
}
