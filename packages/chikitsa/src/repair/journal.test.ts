import { setImmediate as nextTurn } from 'node:timers/promises';
import { EventLog, type EventSink, type HealthEvent, type RepairActionType } from '@ojas/core';
import { describe, expect, it } from 'vitest';
import { failure, never, OVERLOAD, setUp, spyExecutor, throwing } from '../chikitsa.fixture.js';
import type { RepairExecutor } from './repair-executor.js';

interface Crash {
  /** What the slow disk held at that moment. */
  saved: HealthEvent[];
  /** The side effects that had happened by then. */
  effects: string[];
}

const ACTIONS: RepairActionType[] = ['context_reset', 'instruction_regrounding'];

/** A repair whose first action is undone and whose second is verified, noting every moment it could die at. */
async function runRepair(history: HealthEvent[], effects: string[]) {
  const saved = [...history];
  const crashes: Crash[] = [];
  const mark = (effect?: string) => {
    if (effect) effects.push(effect);
    crashes.push({ saved: [...saved], effects: [...effects] });
  };
  const disk: EventSink = {
    async write(events) {
      for (const event of events) {
        await nextTurn();
        saved.push(event);
        mark();
      }
    },
  };
  const executors = ACTIONS.map(
    (action): RepairExecutor => ({
      action,
      apply() {
        mark(`apply ${action}`);
        return { rollback: () => mark(`undo ${action}`) };
      },
    }),
  );
  const verifier = ({ action }: { action: string }) => {
    mark();
    return action !== 'context_reset';
  };
  const session = setUp({}, { sinks: [disk], executors, verifier, flushTimeoutMs: 30_000 });
  session.log.restore({ events: history });
  const result = await session.chikitsa.repair(session.diagnose({ ...OVERLOAD, seq: 1 }));
  return { ...session, result, crashes };
}

describe('a repair never repeats silently', () => {
  it('after a crash at any point, and another during the recovery', async () => {
    const { crashes, result } = await runRepair([], []);
    expect(result.status).toBe('verified');
    const statuses = new Set<string>();
    const recover = async ({ saved, effects }: Crash) => {
      const after = [...effects];
      const run = await runRepair(saved, after);
      expect(after).toEqual([...new Set(after)]);
      const ending = run.result.previousStatus ?? run.result.status;
      expect(run.escalations().length > 0).toBe(ending !== 'verified');
      statuses.add(run.result.status);
      return run.crashes;
    };
    for (const crash of crashes) for (const second of await recover(crash)) await recover(second);
    expect([...statuses].sort()).toEqual(['already-applied', 'failed', 'verified']);
  });

  it('when failures that name no event are diagnosed again after each restart', async () => {
    const executor = spyExecutor('context_reset');
    let session = setUp({}, { executors: [executor] });
    await session.chikitsa.repair(session.diagnose(OVERLOAD));
    let events = session.log.getEvents().slice(0, 2);
    for (const status of ['failed', 'already-applied']) {
      session = setUp({}, { executors: [executor] });
      session.log.restore({ events });
      expect(await session.chikitsa.repair(session.diagnose(OVERLOAD))).toMatchObject({
        status,
        escalated: true,
      });
      events = session.log.getEvents();
    }
    expect(executor.apply).toHaveBeenCalledOnce();
  });

  it('and one cut short is reported without anyone asking for it again', async () => {
    const { log } = await runRepair([], []);
    const page = spyExecutor('human_escalation');
    const restarted = setUp({}, { executors: [page] });
    restarted.log.restore({ events: log.getEvents().slice(0, 5) });
    expect(restarted.chikitsa.getProtocols()).toMatchObject([{ status: 'unfinished' }]);
    expect(await restarted.chikitsa.escalateInterrupted()).toMatchObject([
      { escalated: true, message: expect.stringContaining('"rolling_back" of context_reset') },
    ]);
    expect(await restarted.chikitsa.escalateInterrupted()).toEqual([]);
    expect(page.apply).toHaveBeenCalledOnce();
  });
});

describe('an intent that cannot be saved', () => {
  it.each([
    ['throws', throwing, false],
    ['hangs', never, false],
    ['is closed', () => undefined, true],
  ])('stops the repair when the sink %s', async (_, write, isClosed) => {
    const executor = spyExecutor('context_reset');
    const { chikitsa, diagnose, log } = setUp(
      {},
      { sinks: [{ name: 'disk', write }], executors: [executor] },
    );
    if (isClosed) await log.close();
    const result = await chikitsa.repair(diagnose(OVERLOAD));
    expect(result).toMatchObject({
      status: 'failed',
      escalated: true,
      message: expect.stringContaining('"disk" did not save'),
    });
    expect(executor.apply).not.toHaveBeenCalled();
  });

  it.each([throwing, never])('does not matter to a sink that is only telemetry: %#', async (write) => {
    let isFull = false;
    const sinks = [
      { name: 'collector', write },
      { name: 'disk', write: () => (isFull ? throwing() : undefined) },
    ];
    const executors = [spyExecutor('context_reset')];
    const { chikitsa, diagnose } = setUp({ telemetrySinks: ['collector'] }, { sinks, executors });
    expect((await chikitsa.repair(diagnose(OVERLOAD))).status).toBe('applied');
    isFull = true;
    expect((await chikitsa.repair(diagnose(OVERLOAD))).message).toContain('"disk" did not save');
  });

  it('still turns on safe mode, once, and asks for a person', async () => {
    const [contain, cure] = [spyExecutor('safe_mode_activation'), spyExecutor('context_reset')];
    const { chikitsa, diagnose } = setUp({}, { sinks: [{ write: throwing }], executors: [contain, cure] });
    const protocol = diagnose(failure('prompt_injection_quarantined', { severity: 'high' }));
    expect(await chikitsa.repair(protocol)).toMatchObject({
      status: 'failed',
      escalated: true,
      message: expect.stringContaining('safe_mode_activation was applied'),
    });
    expect((await chikitsa.repair(protocol)).status).toBe('already-applied');
    expect(contain.apply).toHaveBeenCalledOnce();
    expect(cure.apply).not.toHaveBeenCalled();
  });

  it('stops a repair whose id the log redacts, since its record could never be found', async () => {
    const executor = spyExecutor('context_reset');
    const log = new EventLog({}, { redact: (text) => text.replace('private', '[redacted]') });
    const { chikitsa, diagnose } = setUp({}, { log, executors: [executor] });
    expect((await chikitsa.repair({ ...diagnose(OVERLOAD), id: 'private-1' })).message).toContain('redacts');
    expect(executor.apply).not.toHaveBeenCalled();
  });

  it('leaves the protocol free to run once the sink is well', async () => {
    let isFull = true;
    const sinks = [{ write: () => (isFull ? throwing() : undefined) }];
    const { chikitsa, diagnose } = setUp({}, { sinks, executors: [spyExecutor('context_reset')] });
    const protocol = diagnose(OVERLOAD);
    await chikitsa.repair(protocol);
    isFull = false;
    expect((await chikitsa.repair(protocol)).status).toBe('applied');
  });
});
