import { expect, it } from 'vitest';
import { settleWithin } from './deadline.js';

it('reports a value, a throw and a rejection', async () => {
  const reason = new Error('no');
  const throwing = () => {
    throw reason;
  };
  expect(await settleWithin(60_000, () => 1)).toEqual({ status: 'fulfilled', value: 1 });
  expect(await settleWithin(60_000, throwing)).toEqual({ status: 'rejected', reason });
  expect(await settleWithin(60_000, () => Promise.reject(reason))).toEqual({ status: 'rejected', reason });
});

it('aborts at the deadline, and calls it a time-out even if the work then rejects', async () => {
  let aborted = false;
  const outcome = await settleWithin(1, (signal) => {
    return new Promise((_, reject) => {
      signal.addEventListener('abort', () => {
        aborted = true;
        reject(signal.reason);
      });
    });
  });
  expect(outcome).toMatchObject({ status: 'timed_out', reason: { message: 'No answer within 1 ms.' } });
  expect(aborted).toBe(true);
});
