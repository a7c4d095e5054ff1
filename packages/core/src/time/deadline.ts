/** Node runs a timer with a longer delay at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** At a time-out, `reason` is an error that names the deadline. */
export type Settled<Value> =
  | { status: 'fulfilled'; value: Value }
  | { status: 'rejected'; reason: unknown }
  | { status: 'timed_out'; reason: Error };

/**
 * Runs code that we do not control under a deadline. It never rejects and leaves no timer behind. The
 * signal aborts at the deadline, and work that ignores it is abandoned.
 */
export function settleWithin<Value>(
  timeoutMs: number,
  work: (signal: AbortSignal) => Value | PromiseLike<Value>,
): Promise<Settled<Value>> {
  return new Promise((resolve) => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      const reason = new DOMException(`No answer within ${timeoutMs} ms.`, 'TimeoutError');
      resolve({ status: 'timed_out', reason });
      controller.abort(reason);
    }, timeoutMs);
    const finish = (outcome: Settled<Value>): void => {
      clearTimeout(timer);
      resolve(outcome);
    };
    new Promise<Value>((settle) => settle(work(controller.signal))).then(
      (value) => finish({ status: 'fulfilled', value }),
      (reason: unknown) => finish({ status: 'rejected', reason }),
    );
  });
}
