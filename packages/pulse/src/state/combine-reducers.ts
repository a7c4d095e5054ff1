import type { Reducer } from '@ojas/core';

/** A reducer that is named by its key among others. */
export type ReducerPart<Snapshot = unknown> = Omit<Reducer<Snapshot>, 'name'>;

/**
 * The parts see each event in the order of their keys, even while catching up on a log that already has
 * events, so a later part may read an earlier one.
 */
export function combineReducers(
  name: string,
  parts: Record<string, ReducerPart>,
): Reducer<Record<string, unknown>> {
  const entries = Object.entries(parts);
  const inOrder = Object.values(parts);
  return {
    name,
    apply(event) {
      for (const part of inOrder) part.apply(event);
    },
    snapshot: () => Object.fromEntries(entries.map(([key, part]) => [key, part.snapshot()])),
    restore(snapshots) {
      for (const [key, part] of entries) if (snapshots[key] !== undefined) part.restore(snapshots[key]);
    },
  };
}
