import { EventLog } from '@ojas/core';
import { describe, expect, it, vi } from 'vitest';
import { failure, never, OVERLOAD, setUp, spyExecutor, throwing } from '../chikitsa.fixture.js';
import type { RepairExecutor, RepairPlugins, RepairVerifier } from './repair-executor.js';

const reset = (apply: RepairExecutor['apply']): RepairExecutor[] => [{ action: 'context_reset', apply }];
const reversible = reset(() => ({ rollback: () => undefined }));
const no = () => false;

describe('statuses', () => {
  it.each<[string, RepairPlugins, string, boolean]>([
    ['a passed check', { executors: reversible, verifier: () => true }, 'verified', false],
    ['no verifier', { executors: reversible }, 'applied', false],
    ['a failed check', { executors: reversible, verifier: no }, 'rolled-back', true],
    ['a check that throws', { executors: reversible, verifier: throwing }, 'rolled-back', true],
    ['a check that hangs', { executors: reversible, verifier: never }, 'rolled-back', true],
    [
      'a check that is only truthy',
      { executors: reversible, verifier: (() => 'no') as unknown as RepairVerifier },
      'rolled-back',
      true,
    ],
    [
      'a failed check with no way back',
      { executors: reset(() => undefined), verifier: no },
      'unverified',
      true,
    ],
    [
      'a rollback that throws',
      { executors: reset(() => ({ rollback: throwing })), verifier: no },
      'failed',
      true,
    ],
    [
      'a rollback that hangs',
      { executors: reset(() => ({ rollback: never })), verifier: no },
      'failed',
      true,
    ],
    ['an executor that throws', { executors: reset(throwing) }, 'failed', true],
    ['an executor that hangs', { executors: reset(never) }, 'failed', true],
    ['an action with no effect', { executors: reset(() => ({ changed: false })) }, 'failed', true],
    ['no executor', {}, 'failed', true],
  ])('%s', async (_, plugins, status, escalated) => {
    const { chikitsa, diagnose, escalations } = setUp({ stepTimeoutMs: 20 });
    expect(await chikitsa.repair(diagnose(OVERLOAD), plugins)).toMatchObject({ status, escalated });
    expect(escalations()).toHaveLength(Number(escalated));
    expect(chikitsa.getProtocols()).toMatchObject([{ status }]);
  });
});

describe('the order of actions', () => {
  it('undoes one before it tries the next, and stops at the first that works', async () => {
    const executors = (['context_reset', 'instruction_regrounding', 'retrieval_refresh'] as const).map(
      spyExecutor,
    );
    const { chikitsa, diagnose, log } = setUp(
      {},
      { executors, verifier: ({ action }) => action !== 'context_reset' },
    );
    expect((await chikitsa.repair(diagnose(OVERLOAD))).status).toBe('verified');
    expect(
      executors.map(({ apply, rollback }) => [apply.mock.calls.length, rollback.mock.calls.length]),
    ).toEqual([
      [1, 1],
      [1, 0],
      [0, 0],
    ]);
    const events = log.getEvents();
    expect(events.map(({ causes }) => causes[0] ?? 0)).toEqual(events.map(({ seq }) => seq - 1));
  });

  it('tries nothing on top of an unknown state', async () => {
    const next = spyExecutor('instruction_regrounding');
    const { chikitsa, diagnose } = setUp({}, { executors: [...reset(throwing), next] });
    await chikitsa.repair(diagnose(OVERLOAD));
    expect(next.apply).not.toHaveBeenCalled();
  });
});

describe('escalation', () => {
  const critical = { ...OVERLOAD, severity: 'critical' } as const;

  it('follows a critical repair that worked, even if the action was edited out', async () => {
    const page = spyExecutor('human_escalation');
    const { chikitsa, diagnose } = setUp({}, { executors: [...reversible, page], verifier: () => true });
    const protocol = diagnose(critical);
    const result = await chikitsa.repair({ ...protocol, actions: protocol.actions.slice(0, 1) });
    expect(result).toMatchObject({ status: 'verified', escalated: true });
    expect(page.apply).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ reason: result.message }));
  });

  it('says so when nobody could be told', async () => {
    const { chikitsa, diagnose } = setUp(
      {},
      { executors: [{ action: 'human_escalation', apply: throwing }] },
    );
    expect((await chikitsa.repair(diagnose(failure('odd')))).message).toContain(
      'Nobody could be notified (boom)',
    );
  });
});

describe('idempotence', () => {
  it('applies once for calls in parallel, by id or by a copy', async () => {
    const executor = spyExecutor('context_reset');
    const { chikitsa, diagnose } = setUp({}, { executors: [executor] });
    const protocol = diagnose(OVERLOAD);
    const results = await Promise.all(
      [protocol, protocol.id, structuredClone(protocol)].map((each) => chikitsa.repair(each)),
    );
    expect(results.map(({ status }) => status)).toEqual(['applied', 'already-applied', 'already-applied']);
    expect(results[1]?.previousStatus).toBe('applied');
    expect(executor.apply).toHaveBeenCalledOnce();
  });

  it('takes the same logged failure for the same incident, and the same words after a repair for a new one', async () => {
    const { chikitsa, diagnose } = setUp({}, { executors: reversible });
    const statuses = [];
    for (const seq of [undefined, undefined, 1, 1])
      statuses.push((await chikitsa.repair(diagnose({ ...OVERLOAD, seq }))).status);
    expect(statuses).toEqual(['applied', 'applied', 'applied', 'already-applied']);
  });

  it('does not use up a protocol that nothing could run', async () => {
    const { chikitsa, diagnose } = setUp();
    const protocol = diagnose(OVERLOAD);
    expect((await chikitsa.repair(protocol)).message).toContain('No executor handles context_reset');
    expect((await chikitsa.repair(protocol, { executors: reversible })).status).toBe('applied');
  });

  it('escalates a protocol whose record it has forgotten, and runs new ones', async () => {
    const apply = vi.fn();
    const { chikitsa, diagnose } = setUp({ maxRepairs: 2, maxProtocols: 2 }, { executors: reset(apply) });
    const old = diagnose(OVERLOAD);
    await chikitsa.repair(old);
    for (let count = 0; count < 3; count++) await chikitsa.repair(diagnose(OVERLOAD));
    expect(await chikitsa.repair(old)).toMatchObject({ status: 'failed', escalated: true });
    expect(apply).toHaveBeenCalledTimes(4);
    expect(chikitsa.getProtocols()).toHaveLength(2);
  });
});

it('refuses an unknown id, a repeated action and a malformed executor', async () => {
  const { chikitsa, diagnose } = setUp();
  const protocol = diagnose(OVERLOAD);
  await expect(chikitsa.repair('nope')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  const actions = [...protocol.actions, ...protocol.actions];
  await expect(chikitsa.repair({ ...protocol, actions })).rejects.toThrow('each action at most once');
  expect(() => setUp({}, { executors: [{ action: 'tool_retry' } as RepairExecutor] })).toThrow(
    'executors.0.apply',
  );
});

describe('a secret that lies across the cut of a long text', () => {
  const redact = (text: string) => text.replace(/:\w+!\w+@/g, ':[redacted]@');
  const cutAt = (chars: number) => `${' '.repeat(chars - 22)}db://me:opensesame!andmuchmore@host is down`;
  const fails = () => Promise.reject(new Error(cutAt(300)));

  it.each<[string, RepairPlugins, string?]>([
    ["an executor's error", { executors: reset(fails) }],
    ["an executor's note", { executors: reset(() => ({ note: cutAt(300) })) }],
    ["a verifier's error", { executors: reversible, verifier: fails }],
    ["a rollback's error", { executors: reset(() => ({ rollback: fails })), verifier: no }],
    ["a failure's message", {}, cutAt(400)],
  ])('stays out of the log: %s', async (_, plugins, message = 'Too long.') => {
    const log = new EventLog({}, { redact });
    const { chikitsa, diagnose } = setUp({}, { log });
    await chikitsa.repair(diagnose({ ...OVERLOAD, message }), plugins);
    const logged = JSON.stringify(log.getEvents());
    expect(logged).toContain('db://me:');
    expect(logged).not.toContain('opensesame');
  });
});
