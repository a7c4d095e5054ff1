import { expect, it, vi } from 'vitest';
import { failure, setUp, throwing } from '../chikitsa.fixture.js';
import { createRetryExecutor, type RetryExecutorOptions } from './retry.js';

async function run(options: RetryExecutorOptions) {
  const waits: number[] = [];
  const executor = createRetryExecutor({ sleep: async (ms) => waits.push(ms), ...options });
  const { chikitsa, diagnose } = setUp({}, { executors: [executor] });
  return { ...(await chikitsa.repair(diagnose(failure('tool_error')))), waits };
}

const askingToWait = (retryAfterMs: number) => () => {
  throw Object.assign(new Error('429'), { retryAfterMs });
};

it('backs off until the call works', async () => {
  expect(await run({ retry: (_, attempt) => attempt === 3 })).toMatchObject({
    status: 'applied',
    waits: [500, 1000, 2000],
  });
});

it('caps and jitters its waits, and gives up with the last error', async () => {
  const result = await run({
    retry: throwing,
    maxAttempts: 4,
    baseDelayMs: 100,
    maxDelayMs: 300,
    random: () => 0.5,
  });
  expect(result).toMatchObject({
    status: 'failed',
    waits: [75, 150, 225, 225],
    message: expect.stringContaining('attempt 4: boom'),
  });
});

it('waits as long as the service asks, or gives up if that is too long', async () => {
  expect((await run({ retry: askingToWait(7000) })).waits).toEqual([500, 7000, 7000]);
  expect((await run({ retry: askingToWait(60_000) })).waits).toEqual([500]);
});

it('stops at an error that waiting cannot fix', async () => {
  expect((await run({ retry: throwing, isRetryable: () => false })).waits).toHaveLength(1);
});

it('abandons its wait at the deadline, and does not call afterwards', async () => {
  const retry = vi.fn();
  const executor = createRetryExecutor({ retry });
  const protocol = setUp().diagnose(failure('tool_error'));
  const applying = executor.apply({ protocol, action: 'tool_retry', signal: AbortSignal.timeout(1) });
  await expect(applying).rejects.toThrow('aborted');
  expect(retry).not.toHaveBeenCalled();
});

it('refuses a setting out of range', () => {
  expect(() => createRetryExecutor({ retry: throwing, maxAttempts: 0 })).toThrow('from 1 to 100');
});
