import { expect, it } from 'vitest';
import { failure, OVERLOAD, setUp, spyExecutor, throwing } from './chikitsa.fixture.js';

async function busySession() {
  const executors = [
    spyExecutor('context_reset'),
    spyExecutor('instruction_regrounding'),
    { action: 'tool_retry', apply: throwing } as const,
  ];
  const session = setUp({}, { executors, verifier: ({ action }) => action !== 'context_reset' });
  const { chikitsa, diagnose, log } = session;
  chikitsa.enterSafeMode('A drill.');
  chikitsa.recordTaskOutcome({ task: 'Export', success: true, durationMs: 5 });
  await chikitsa.repair(diagnose(OVERLOAD));
  const checkpoint = log.checkpoint();
  await chikitsa.repair(diagnose(failure('tool_error')));
  diagnose(failure('loop_detected'));
  return { ...session, checkpoint };
}

it('has no score until a repair has a known result', async () => {
  const { chikitsa, diagnose } = setUp({}, { executors: [spyExecutor('context_reset')] });
  await chikitsa.repair(diagnose(OVERLOAD));
  expect(chikitsa.assess()).toEqual({
    score: null,
    dimensions: {
      repairReadiness: null,
      rollbackSafety: null,
      recoveryPlaybooks: null,
      protocolsAvailable: 0,
    },
    recommendations: [],
  });
});

it('computes each dimension from the repairs that ran', async () => {
  expect((await busySession()).chikitsa.assess()).toEqual({
    score: 50,
    dimensions: { repairReadiness: 0.5, rollbackSafety: 0.5, recoveryPlaybooks: 0.5, protocolsAvailable: 1 },
    recommendations: ['Safe mode is on', 'not undone: 1', 'Make a new plan'].map((words) =>
      expect.stringContaining(words),
    ),
  });
});

it('is the same live, replayed, and restored from a checkpoint', async () => {
  const { chikitsa, log, checkpoint } = await busySession();
  const tail = log.getEvents({ afterSeq: checkpoint.head.seq });
  for (const history of [{ events: log.getEvents() }, { checkpoint, events: tail }]) {
    const copy = setUp();
    copy.log.restore(history);
    expect(copy.log.checkpoint()).toEqual(log.checkpoint());
    expect(copy.chikitsa.assess()).toEqual(chikitsa.assess());
    expect(copy.chikitsa.generateHandoff()).toBe(chikitsa.generateHandoff());
  }
});
