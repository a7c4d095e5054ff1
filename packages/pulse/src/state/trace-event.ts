import type { HealthEvent } from '@ojas/core';

export type TraceEvent = HealthEvent<'trace_recorded'>;

/** A success that was reported with neither arguments nor result. Nothing shows that it repeats anything. */
export function isOpaque({ success, input, output }: TraceEvent['details']): boolean {
  return success && input === '' && output === '';
}
