/** Milliseconds since the Unix epoch. */
export type Clock = () => number;
export type IdGenerator = () => string;

export const systemClock: Clock = () => Date.now();
export const randomIds: IdGenerator = () => crypto.randomUUID();

/** Ids that repeat from run to run, for tests and replays. */
export function sequentialIds(prefix = 'id'): IdGenerator {
  let count = 0;
  return () => `${prefix}-${++count}`;
}

export interface ManualClock extends Clock {
  advance(ms: number): void;
  set(timeMs: number): void;
}

/** A clock that moves only when told to, for tests and replays. */
export function manualClock(startMs = 0): ManualClock {
  let nowMs = startMs;
  return Object.assign(() => nowMs, {
    advance(ms: number): void {
      nowMs += ms;
    },
    set(timeMs: number): void {
      nowMs = timeMs;
    },
  });
}
