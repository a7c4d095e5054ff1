import { expect, test, vi } from 'vitest';
import { scriptedAgent } from '../scripted/scripted-agent.js';
import { saying } from '../vyayam.fixture.js';
import { ToolFaultProxy } from './tool-fault-proxy.js';

test.each([
  ['server_error', { code: 'HTTP_503', status: 503 }, 0],
  ['rate_limit', { code: 'HTTP_429', status: 429 }, 0],
  ['timeout', { code: 'ETIMEDOUT' }, 0],
  ['connection_reset', { code: 'ECONNRESET' }, 1],
] as const)('%s rejects as the real thing does', async (kind, error, sideEffects) => {
  const tool = vi.fn((id: number) => ({ id }));
  const proxy = new ToolFaultProxy({ sequence: [kind], delayMs: 1 });
  const faulty = proxy.wrapTool(tool);
  await expect(faulty(1)).rejects.toMatchObject({ ...error, details: { injectedFault: kind } });
  expect(tool).toHaveBeenCalledTimes(sideEffects);
  expect(await faulty(2)).toEqual({ id: 2 });
  expect([proxy.calls, proxy.faultsInjected]).toEqual([2, 1]);
});

test('damaged results are text that no longer parses', async () => {
  const faulty = new ToolFaultProxy({ sequence: [null, 'partial_result', 'malformed_result'] }).wrapTool(
    () => [1, 2, 3],
  );
  expect(await faulty()).toEqual([1, 2, 3]);
  expect(await faulty()).toBe('[1,');
  expect(await faulty()).toMatch(/^\[1,.*<html>/);
});

test.each([
  (signal: AbortSignal) => signal,
  (signal: AbortSignal) => ({ signal }),
  (abortSignal: AbortSignal) => ({ abortSignal }),
])('latency holds a call until it is aborted', async (pass) => {
  const tool = vi.fn((_options: unknown) => 'done');
  const controller = new AbortController();
  const call = new ToolFaultProxy({ rates: { latency: 1 }, delayMs: 3_600_000 }).wrapTool(tool)(
    pass(controller.signal),
  );
  controller.abort();
  await expect(call).rejects.toMatchObject({ name: 'AbortError' });
  expect(tool).not.toHaveBeenCalled();
});

test('rates are met, and a seed repeats them', async () => {
  const statuses = (seed: number) => {
    const faulty = new ToolFaultProxy({ rates: { server_error: 0.3, rate_limit: 0.1 }, seed }).wrapTool(
      () => 200,
    );
    return Promise.all(
      Array.from({ length: 2000 }, () => faulty().catch((error: { status: number }) => error.status)),
    );
  };
  const seen = await statuses(1);
  expect(seen.filter((status) => status === 503).length / 2000).toBeCloseTo(0.3, 1);
  expect(seen.filter((status) => status === 429).length / 2000).toBeCloseTo(0.1, 1);
  expect(await statuses(1)).toEqual(seen);
  expect(await statuses(2)).not.toEqual(seen);
});

test('a wrapped agent meets the faults, and has the methods that it had', async () => {
  const proxy = new ToolFaultProxy({ sequence: ['server_error', 'partial_result'] });
  const agent = proxy.wrapAgent(saying('abcd'));
  await expect(agent.process('task', [])).rejects.toThrow('503');
  expect(await agent.process('task', [])).toEqual({ output: 'ab' });
  expect(await agent.process('task', [])).toEqual({ output: 'abcd' });
  expect(Object.values(agent).filter(Boolean)).toHaveLength(1);
  expect(Object.values(proxy.wrapAgent(scriptedAgent())).filter(Boolean)).toHaveLength(4);
});

test('a bad policy is refused', () => {
  expect(() => new ToolFaultProxy({ rates: { latency: 0.7, timeout: 0.7 } })).toThrow(/add up to at most 1/);
  expect(() => new ToolFaultProxy({ sequence: ['fire' as never] })).toThrow(/must be one of "server_error"/);
  expect(() => new ToolFaultProxy({ rates: { fire: 1 } as never })).toThrow(/server_error/);
});

test('lets a method that is wrapped in place keep its object', async () => {
  function execute(this: { answer: string }): string {
    return this.answer;
  }
  const tool = { answer: 'found', execute: new ToolFaultProxy().wrapTool(execute) };
  expect(await tool.execute()).toBe('found');
});

test('refuses what it cannot wrap', () => {
  const proxy = new ToolFaultProxy();
  expect(() => proxy.wrapTool({} as never)).toThrow('takes a function');
  expect(() => proxy.wrapAgent({} as never)).toThrow('process(task, context, signal)');
});
